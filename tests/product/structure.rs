//! The shape of the source code: no module may import, however indirectly, a sibling that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names on the way from the crate's root to a module or an item.
type ModulePath = Vec<String>;

/// For each module, the full paths of all that it imports.
type Imports = BTreeMap<ModulePath, Vec<ModulePath>>;

/// Turns `a::{b, c::d}` into `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let Some((stem, rest)) = tree.split_once('{') else {
        return vec![tree.trim().to_owned()];
    };
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    let branches: Vec<_> = rest.trim_end().strip_suffix('}').unwrap().split(is_separator).collect();
    let leaves = branches
        .into_iter()
        .filter(|branch| !branch.trim().is_empty())
        .flat_map(expand);
    leaves.map(|leaf| format!("{}{leaf}", stem.trim())).collect()
}

fn imports_in(source: &str, module: &ModulePath) -> Vec<ModulePath> {
    let statements = source.split("\nuse ").skip(1).chain(source.split("\npub use ").skip(1));
    let resolve = |written: String| {
        let mut path = module.clone();
        for name in written.split("::") {
            match name {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.to_owned()),
            }
        }
        path
    };
    statements
        .flat_map(|statement| expand(statement.split(';').next().unwrap()))
        .map(resolve)
        .collect()
}

fn read_folder(folder: &Path, module: &ModulePath, imports: &mut Imports) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut child = module.clone();
        if !["mod", "lib"].contains(&name) {
            child.push(name.to_owned());
        }
        if name.ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            read_folder(&path, &child, imports);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let found = imports_in(&fs::read_to_string(&path).unwrap(), &child);
            imports.insert(child, found);
        }
    }
}

/// Gives the module that defines an item, through any that only pass it on.
fn home_of(item: &ModulePath, imports: &Imports) -> ModulePath {
    let length = (0..=item.len())
        .rev()
        .find(|&length| imports.contains_key(&item[..length]))
        .unwrap();
    let module = &item[..length];
    let is_passed_on = |path: &&ModulePath| {
        path.last() == item.get(length) && path.len() > length + 1 && imports.contains_key(&path[..=length])
    };
    match imports[module].iter().find(is_passed_on) {
        Some(path) => home_of(path, imports),
        None => module.to_vec(),
    }
}

/// Gives the imports between siblings that lie on a circle.
fn circles(imports: &Imports) -> Vec<String> {
    let mut edges = BTreeSet::new();
    for (from, items) in imports {
        for to in items.iter().map(|item| home_of(item, imports)) {
            let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            if shared < from.len() && shared < to.len() {
                edges.insert((from[..=shared].join("::"), to[..=shared].join("::")));
            }
        }
    }
    // An import that nothing leads to, or that leads nowhere, lies on no circle.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| before.iter().any(|edge| edge.1 == *from) && before.iter().any(|edge| edge.0 == *to));
        if edges == before {
            return edges.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
        }
    }
}

#[test]
fn no_import_circle_is_left() {
    let mut imports = Imports::new();
    read_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &Vec::new(),
        &mut imports,
    );
    let found = circles(&imports);
    assert!(found.is_empty(), "{}", found.join("\n"));

    let path = |text: &str| text.split("::").map(String::from).collect::<ModulePath>();
    imports
        .get_mut(&path("life::grid"))
        .unwrap()
        .push(path("game::Settings"));
    assert!(
        circles(&imports).contains(&"life -> game".to_owned()),
        "a circle would go unseen"
    );
}
