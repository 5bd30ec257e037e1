//! The screens as a list of elements, which `web/site/elements.js` lays over the canvas, and what is done to those.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionData, ActionRequest, Live, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use egui::{Context, WidgetRect};
use serde::{Deserialize, Serialize};

/// What an element is to the browser.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Text,
    Button,
    Checkbox,
    Textbox,
    Slider,
    Spinbutton,
    Progressbar,
    Img,
}

impl Kind {
    /// Gives the kind of a node, or `None` for one that only holds others or is a part of one.
    fn of(node: &Node) -> Option<Self> {
        Some(match node.role() {
            Role::Label => Self::Text,
            Role::CheckBox => Self::Checkbox,
            Role::TextInput | Role::MultilineTextInput => Self::Textbox,
            Role::Slider => Self::Slider,
            Role::SpinButton => Self::Spinbutton,
            Role::ProgressIndicator => Self::Progressbar,
            Role::Canvas | Role::Figure | Role::Image => Self::Img,
            Role::ScrollBar | Role::Splitter => return None,
            _ if node.supports_action(Action::Click) => Self::Button,
            _ => return None,
        })
    }
}

/// One label or control.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Element {
    /// The node's number, which a script's own numbers cannot hold.
    id: String,
    kind: Kind,
    label: String,
    /// The text in a box.
    value: Option<String>,
    /// The least, the present and the greatest value of a slider or the like.
    range: [Option<f64>; 3],
    is_on: Option<bool>,
    is_enabled: bool,
    takes_focus: bool,
    /// Whether a screen reader is to say it unasked.
    is_live: bool,
    errand: Option<String>,
    link: Option<String>,
    /// Its left, top, width and height, in pixels of CSS.
    place: [f32; 4],
    /// The height of its layer. A menu lies above what comes after it in the list.
    layer: u8,
    /// Whether it has been scrolled out of sight.
    is_clipped: bool,
}

/// The labels and controls of a frame that no dialog covers, in the order in which they are read.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Elements {
    list: Vec<Element>,
    /// The one that has the keys.
    focus: Option<String>,
}

impl Elements {
    pub fn of(tree: &TreeUpdate, ctx: &Context) -> Self {
        let nodes: HashMap<NodeId, &Node> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let mut widgets: HashMap<NodeId, WidgetRect> = ctx.viewport(|viewport| {
            let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        ctx.memory(|memory| widgets.retain(|_, widget| memory.is_above_modal_layer(widget.layer_id)));
        let (mut list, mut to_visit) = (Vec::new(), Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root)));
        while let Some(id) = to_visit.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            to_visit.extend(node.children().iter().rev());
            list.extend(
                widgets
                    .get(&id)
                    .and_then(|widget| Element::of(node, widget, &nodes, ctx.zoom_factor())),
            );
        }
        let focus = tree.focus.0.to_string();
        Self {
            focus: list.iter().any(|element| element.id == focus).then_some(focus),
            list,
        }
    }
}

impl Element {
    fn of(node: &Node, widget: &WidgetRect, nodes: &HashMap<NodeId, &Node>, zoom: f32) -> Option<Self> {
        let kind = Kind::of(node)?;
        let label_beside = || nodes.get(node.labelled_by().first()?)?.value();
        let label = match kind {
            Kind::Text => node.label().or(node.value()),
            _ => node.label().or_else(label_beside),
        };
        let is_clipped = !widget.interact_rect.is_positive();
        let rect = zoom * if is_clipped { widget.rect } else { widget.interact_rect };
        Some(Self {
            id: widget.id.accesskit_id().0.to_string(),
            kind,
            label: label.filter(|label| !label.trim().is_empty())?.into(),
            value: node.value().filter(|_| kind == Kind::Textbox).map(String::from),
            range: [node.min_numeric_value(), node.numeric_value(), node.max_numeric_value()],
            is_on: node.toggled().map(|toggled| toggled == Toggled::True),
            is_enabled: widget.enabled,
            takes_focus: node.supports_action(Action::Focus),
            is_live: node.live().is_some_and(|live| live != Live::Off),
            errand: node.class_name().map(String::from),
            link: node.url().map(String::from),
            place: [rect.min.x, rect.min.y, rect.width(), rect.height()].map(f32::round),
            layer: widget.layer_id.order as u8,
            is_clipped,
        })
    }
}

/// What a keyboard or a screen reader has done to an element.
#[derive(Deserialize)]
#[serde(tag = "deed", rename_all = "camelCase")]
pub enum ElementUse {
    Click { id: String },
    Focus { id: String },
    Blur,
    SetText { id: String, text: String },
}

impl ElementUse {
    /// Gives it as egui's event. Losing the focus has none, and is done at once.
    pub fn into_event(self, ctx: &Context) -> Option<egui::Event> {
        let (id, action, data) = match self {
            Self::Click { id } => (id, Action::Click, None),
            Self::Focus { id } => (id, Action::Focus, None),
            Self::SetText { id, text } => (id, Action::SetValue, Some(ActionData::Value(text.into()))),
            Self::Blur => {
                ctx.memory_mut(egui::Memory::stop_text_input);
                return None;
            }
        };
        Some(egui::Event::AccessKitActionRequest(ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: NodeId(id.parse().ok()?),
            data,
        }))
    }
}
