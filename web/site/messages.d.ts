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
  canShare: boolean;
  isWebkit: boolean;
  wayBack: string | null;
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
  | { type: "element"; deed: "click" | "focus"; id: string }
  | { type: "element"; deed: "setText"; id: string; text: string }
  | { type: "element"; deed: "blur" }
  | { type: "uncopied" }
  | { type: "export" }
  | { type: "back" }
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
  | { type: "fetchAhead" }
  | { type: "ping" };

export type Send = (message: ToWorker) => void;

export interface Appearance {
  cursor: string;
  link: string;
  isAway: boolean;
  isRunning: boolean;
  keepsAwake: boolean;
  /** Only the game knows its parts. */
  wayBack: object | null;
  holdsSeat: boolean;
  hasThingsToLose: boolean;
}

/** src/shell/web/elements.rs says what each part means. */
export interface GameElement {
  id: string;
  kind: "text" | "button" | "checkbox" | "textbox" | "slider" | "spinbutton" | "progressbar" | "img";
  label: string;
  value: string | null;
  range: (number | null)[];
  isOn: boolean | null;
  isEnabled: boolean;
  takesFocus: boolean;
  isLive: boolean;
  errand: "pick-file" | "copy" | "paste" | "share" | "number" | null;
  link: string | null;
  place: [number, number, number, number];
  layer: number;
  isClipped: boolean;
}

export interface Elements {
  list: GameElement[];
  focus: string | null;
}

export type ToPage =
  | { type: "shown" }
  | { type: "noGraphics"; cause: string }
  | ({ type: "appearance" } & Appearance)
  | ({ type: "elements" } & Elements)
  | { type: "unsaved"; cause: string | null }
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
