//! Making one value of the items between two brackets of source code, or of all its statements.

use super::tree::{Container, Tape, Value};

/// What stands between two commas, taken together. Several in a row that are alike and have no key are one item.
pub struct Item {
    pub key: Option<String>,
    /// The words before a bracket, as in `vec![…]` or `new Point(…)`.
    pub maker: String,
    pub values: Tape,
    /// Whether a semicolon follows.
    pub ends_row: bool,
}

impl Item {
    pub fn new(key: Option<String>, values: Tape) -> Self {
        Self {
            key,
            maker: String::new(),
            values,
            ends_row: false,
        }
    }

    /// Whether it is brackets with neither a key nor a maker, as a program prints them.
    pub fn is_printed(&self) -> bool {
        self.key.is_none() && self.maker.is_empty() && self.values.first().is_list_or_object()
    }
}

/// Makes a value that is not plain, such as a computation, and keeps in it those values that could hold a pattern.
pub fn other(line: u32, values: impl IntoIterator<Item = Tape>) -> Tape {
    let mut kept = Tape::default();
    for values in values.into_iter().filter(|values| !values.first().is_scalar()) {
        kept.append(values);
    }
    kept.inside(line, Container::Other)
}

/// Gives the value of a closed bracket: an object if every item has a key, rows if semicolons part numbers, or else a list.
pub fn bracket(items: Vec<Item>, line: u32) -> Tape {
    if !items.is_empty() && items.iter().all(|item| item.key.is_some()) {
        return object(items, line);
    }
    let has_rows = items.iter().any(|item| item.ends_row)
        && (!items[0].ends_row || items[0].values.is_several())
        && items.iter().all(|item| item.values.first().is_scalar());
    if !has_rows {
        return list_values(items).inside(line, Container::List);
    }
    let mut rows = Tape::default();
    for item in items {
        let line = item.values.first().line();
        rows.append(item.values.inside(line, Container::List));
    }
    rows.inside(line, Container::List)
}

fn object(items: Vec<Item>, line: u32) -> Tape {
    let mut entries = Tape::default();
    for Item { key, values, .. } in items {
        let line = values.first().line();
        entries.push_text(line, &key.unwrap_or_default());
        entries.append(if values.is_several() {
            values.inside(line, Container::Other)
        } else {
            values
        });
    }
    entries.inside(line, Container::Object)
}

/// Gives a list's values. One that is made in another way than most, such as `make_row(1)` among rows, is no plain value.
fn list_values(items: Vec<Item>) -> Tape {
    let count = |is_counted: &dyn Fn(&Item) -> bool| -> usize {
        let counted = items.iter().filter(|item| is_counted(item));
        counted.map(|item| item.values.nodes().count()).sum()
    };
    let is_common = |maker: &&String| !maker.is_empty() && 2 * count(&|item| item.maker == **maker) > count(&|_| true);
    let usual = items.iter().take(3).map(|item| &item.maker).find(is_common);
    let usual = usual.cloned().unwrap_or_default();
    let mut all = Tape::default();
    for item in items {
        if item.maker == usual && item.key.is_none() {
            all.append(item.values);
        } else {
            for node in item.values.nodes() {
                all.append(other(node.line(), [Tape::of(|tape| tape.push(node))]));
            }
        }
    }
    all
}

/// Makes the whole text an object of its variables. Brackets on lines of their own, as programs print them, are one
/// list.
pub fn statements(mut items: Vec<Item>) -> Tape {
    let first = items.iter().position(Item::is_printed);
    if let Some((first, last)) = first.zip(items.iter().rposition(Item::is_printed)) {
        // Damage may stand at either end too. Words there are only a remark.
        let is_damaged = |item: &&Item| {
            let node = item.values.first();
            item.key.is_none()
                && matches!(node.value(), Value::Other)
                && node.children().any(|child| child.children().next().is_some())
        };
        let start = first - items[..first].iter().rev().take_while(is_damaged).count();
        let end = last + items[last + 1..].iter().take_while(is_damaged).count();
        if start < end || items[start].values.is_several() {
            let line = items[start].values.first().line();
            let list = list_values(items.drain(start..=end).collect()).inside(line, Container::List);
            items.insert(start, Item::new(None, list));
        }
    }
    match <[Item; 1]>::try_from(items) {
        Ok([only]) if !only.values.is_several() => only.values,
        Ok(only) => object(only.into(), 1),
        Err(items) => object(items, 1),
    }
}
