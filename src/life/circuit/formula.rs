//! Spelling a gate with the operators of WGSL, which take one input or two.

use std::sync::LazyLock;

/// The truth tables of a gate's three inputs themselves.
const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

const PARITY: u8 = INPUTS[0] ^ INPUTS[1] ^ INPUTS[2];

/// The last operation in working out a table. Its operands are tables too.
#[derive(Clone, Copy)]
enum Operation {
    Input(usize),
    Not(u8),
    Join(u8, char, u8),
}

/// For each table, the last operation of one of its shortest formulas.
static SHORTEST: LazyLock<[Operation; 256]> = LazyLock::new(|| {
    let mut found = [None; 256];
    // The tables that need no operator, those that need one, and so on.
    let mut by_length: Vec<Vec<u8>> = Vec::new();
    while found.iter().any(Option::is_none) {
        let mut ways: Vec<_> = INPUTS.into_iter().zip((0..).map(Operation::Input)).collect();
        ways.extend(
            by_length
                .last()
                .into_iter()
                .flatten()
                .map(|&table| (!table, Operation::Not(table))),
        );
        for (lefts, rights) in by_length.iter().zip(by_length.iter().rev()) {
            for (&left, &right) in lefts
                .iter()
                .flat_map(|left| rights.iter().map(move |right| (left, right)))
            {
                let joined = [(left & right, '&'), (left | right, '|'), (left ^ right, '^')];
                ways.extend(joined.map(|(table, operator)| (table, Operation::Join(left, operator, right))));
            }
        }
        let mut new = Vec::new();
        for (table, operation) in ways {
            // NVIDIA's compiler makes an instruction of two XORs in a row, and then needs another for the rest.
            let is_xor = |table: u8| matches!(found[usize::from(table)], Some(Operation::Join(_, '^', _)));
            let is_chain = matches!(operation, Operation::Join(left, '^', right) if is_xor(left) || is_xor(right));
            if found[usize::from(table)].is_none() && (!is_chain || table == PARITY) {
                found[usize::from(table)] = Some(operation);
                new.push(table);
            }
        }
        by_length.push(new);
    }
    found.map(|operation| operation.expect("the search has gone on until it found them all"))
});

/// Gives a shortest expression for a [`Gate`](super::Gate)'s table, over inputs with these names.
pub fn formula(table: u8, inputs: &[String; 3]) -> String {
    match SHORTEST[usize::from(table)] {
        Operation::Input(index) => inputs[index].clone(),
        Operation::Not(table) => format!("~{}", formula(table, inputs)),
        Operation::Join(left, operator, right) => {
            format!("({} {operator} {})", formula(left, inputs), formula(right, inputs))
        }
    }
}
