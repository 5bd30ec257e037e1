//! The shape of the source code: every import points down, and no module imports a sibling that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// The folders of `src`, from the ground up.
const FLOORS: [&str; 11] = [
    "platform", "life", "engine", "game", "formats", "opponent", "learn", "net", "play", "ui", "shell",
];

/// What else may stand in `src`: the roots of the library and of the programs.
const ROOTS: [&str; 3] = ["lib.rs", "main.rs", "bin"];

/// The names on the way from the crate's root to a module or an item.
type ModulePath = Vec<String>;

/// For each module, the full paths of all that it imports, with `use` or in the middle of its code.
type Imports = BTreeMap<ModulePath, Vec<ModulePath>>;

fn is_punctuation(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punctuation) if punctuation.as_char() == mark)
}

/// Reads the path that some tokens start with, as it is seen from `path`. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn expand(tokens: &[TokenTree], mut path: ModulePath) -> Vec<ModulePath> {
    match tokens.first() {
        Some(TokenTree::Group(branches)) => {
            let branches = Vec::from_iter(branches.stream());
            let branches = branches.split(|token| is_punctuation(token, ','));
            let branches = branches.filter(|branch| !branch.is_empty());
            return branches.flat_map(|branch| expand(branch, path.clone())).collect();
        }
        Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => drop(path.pop()),
        Some(TokenTree::Ident(name)) if name != "self" => path.push(name.to_string()),
        _ => {}
    }
    match tokens {
        [_, one, two, rest @ ..] if is_punctuation(one, ':') && is_punctuation(two, ':') => expand(rest, path),
        _ => vec![path],
    }
}

/// Notes the imports in some code, and in the modules and macro calls that it holds.
fn read_code(code: TokenStream, module: &ModulePath, imports: &mut Imports) {
    imports.entry(module.clone()).or_default();
    let tokens = Vec::from_iter(code);
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        let (mut found, mut taken) = (Vec::new(), 1);
        match (first, after) {
            (TokenTree::Ident(word), [TokenTree::Ident(name), TokenTree::Group(body), ..]) if word == "mod" => {
                read_code(body.stream(), &[&module[..], &[name.to_string()]].concat(), imports);
                taken = 3;
            }
            (TokenTree::Ident(word), [TokenTree::Ident(_), ..]) if word == "use" => {
                found = expand(after, module.clone());
                taken += after.iter().position(|token| is_punctuation(token, ';')).unwrap();
            }
            (TokenTree::Ident(word), [next, ..])
                if (word == "crate" || word == "super") && is_punctuation(next, ':') =>
            {
                found = expand(rest, module.clone());
                let is_in_path = |token: &&TokenTree| is_punctuation(token, ':') || token.to_string() == "super";
                taken += after.iter().take_while(is_in_path).count();
            }
            (TokenTree::Group(group), _) => read_code(group.stream(), module, imports),
            _ => {}
        }
        imports.get_mut(module).unwrap().extend(found);
        rest = &rest[taken..];
    }
}

fn read_folder(folder: &Path, module: &ModulePath, imports: &mut Imports) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut child = module.clone();
        if !["mod", "lib"].contains(&name) {
            child.push(name.to_owned());
        }
        if path.is_dir() {
            read_folder(&path, &child, imports);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            read_code(fs::read_to_string(&path).unwrap().parse().unwrap(), &child, imports);
        }
    }
}

fn source_folder() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Gives the imports of the source code, with one more piece of code in the module `life::grid`.
fn imports_with(code: &str) -> Imports {
    let mut imports = Imports::new();
    read_folder(&source_folder(), &Vec::new(), &mut imports);
    read_code(code.parse().unwrap(), &vec!["life".into(), "grid".into()], &mut imports);
    imports
}

/// Gives the imports that do not stay on their floor or point down. The public items at the root are above every floor.
fn upward(imports: &Imports) -> Vec<String> {
    let floor_of = |path: &ModulePath| {
        FLOORS
            .iter()
            .position(|floor| path.first().is_some_and(|name| name == floor))
    };
    let mut found = Vec::new();
    for (from, items) in imports {
        let Some(floor) = floor_of(from) else { continue };
        let is_upward = |to: &&ModulePath| floor_of(to).unwrap_or(FLOORS.len() - 1) > floor;
        let line = |to: &ModulePath| format!("{} -> {}", from.join("::"), to.join("::"));
        found.extend(items.iter().filter(is_upward).map(line));
    }
    found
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
    let is_of_tests = |module: &ModulePath| module.iter().any(|name| name.ends_with("tests"));
    for (from, items) in imports.iter().filter(|(module, _)| !is_of_tests(module)) {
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
fn the_source_folder_holds_the_floors_and_the_roots_alone() {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let found: BTreeSet<String> = fs::read_dir(source_folder()).unwrap().map(name).collect();
    assert_eq!(found, FLOORS.iter().chain(&ROOTS).map(|&name| name.into()).collect());
}

#[test]
fn every_import_points_down() {
    let found = upward(&imports_with(""));
    assert!(found.is_empty(), "{}", found.join("\n"));

    for code in [
        "use crate::game::Settings;",
        "use crate::{life::Size, game::{Settings}};",
        "fn inline() { assert!(crate::game::Settings); }",
        "type Far = super::super::game::Settings;",
        "mod inner { use super::super::super::game::Settings; }",
    ] {
        let found = upward(&imports_with(code));
        assert!(
            matches!(&found[..], [import] if import.ends_with("-> game::Settings")),
            "{code} gives {found:?}"
        );
    }
    assert_eq!(upward(&imports_with("use crate::Match;")), ["life::grid -> Match"]);
}

#[test]
fn no_import_circle_is_left() {
    let found = circles(&imports_with(""));
    assert!(found.is_empty(), "{}", found.join("\n"));

    let found = circles(&imports_with("use super::SparseGrid;"));
    assert!(
        found.contains(&"life::grid -> life::sparse".to_owned()),
        "a circle would go unseen"
    );
}
