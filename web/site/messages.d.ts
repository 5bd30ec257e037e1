// What the page and the worker say to each other. src/shell/web/message.rs has the game's side.

export interface Viewport {
  pixels: [number, number];
  scale: number;
  isVisible: boolean;
  isFocused: boolean;
  isFullScreen: boolean;
}

export interface Setup {
  address: string;
  query: [string, string][];
  viewport: Viewport;
  isTouch: boolean;
  heldSeat: boolean;
}

export interface Modifiers {
  alt: boolean;
  shift: boolean;
  command: boolean;
}

export type PointerPhase = "down" | "move" | "up" | "cancel";

export type ToGame =
  | ({ type: "viewport" } & Viewport)
  | {
      type: "pointer";
      phase: PointerPhase;
      at: [number, number];
      buttons: number;
      finger: number | null;
      modifiers: Modifiers;
    }
  | { type: "wheel"; by: [number, number]; isInLines: boolean; modifiers: Modifiers }
  | { type: "key"; position: string; name: string; isDown: boolean; repeat: boolean; modifiers: Modifiers }
  | { type: "typed"; erased: number; text: string }
  | { type: "copy" }
  | { type: "paste"; text: string }
  | { type: "link"; fragment: string }
  | { type: "noFile" }
  | { type: "notice"; text: string }
  | { type: "contextLost" };

export type ToWorker =
  | ToGame
  | { type: "start"; setup: Setup }
  | { type: "canvas"; canvas: OffscreenCanvas }
  | { type: "file"; file: File }
  | { type: "ping" };

export type Send = (message: ToWorker) => void;

export interface Appearance {
  cursor: string;
  typingAt: [number, number] | null;
  isWatched: boolean;
  holdsSeat: boolean;
}

export type ToPage =
  | { type: "shown" }
  | { type: "noGraphics"; cause: string }
  | ({ type: "appearance" } & Appearance)
  | { type: "copy"; text: string }
  | { type: "pickFile" }
  | { type: "attention" }
  | { type: "fullScreen"; isWanted: boolean }
  | { type: "matchOver"; replay: string; engine: "gpu" | "cpu" }
  | { type: "loaded"; bytes: number }
  | { type: "notLoaded"; cause: string }
  | { type: "crashed"; cause: string }
  | { type: "wantCanvas" }
  | { type: "download"; file: File }
  | { type: "sound"; channels: Float32Array<ArrayBuffer>[]; sampleRate: number }
  | { type: "pong" };
