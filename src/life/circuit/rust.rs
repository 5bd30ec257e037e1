//! Writing the circuits as Rust. Only build.rs uses this, and src/engine/cpu/logic.rs includes what it writes.

use super::circuit::{Circuit, Gates, Signal, Task, Wire};

fn name_of(wire: Wire) -> String {
    let colour = if wire.is_rivals { "rival" } else { "own" };
    match wire.source {
        Signal::Gate(index) => format!("{colour}_{index}"),
        input => format!("{colour}.{input}").replace('1', ".ones").replace('2', ".twos"),
    }
}

fn body_of(circuit: &Circuit) -> String {
    let mut body = String::new();
    for (wire, gate) in circuit.steps() {
        let [p, q, r] = gate.inputs.map(name_of);
        let value = match gate.operator() {
            Some(operator) => format!("{q}{}{r}", operator.replace('~', "!")),
            None => format!("B::ternary::<{:#04x}>({p}, {q}, {r})", gate.table),
        };
        body += &format!("let {} = {value};\n", name_of(wire));
    }
    let rivals = circuit
        .outputs
        .get(1)
        .map_or("rival.cell".into(), |&wire| name_of(wire));
    format!("{body}[{}, {rivals}]", name_of(circuit.outputs[0]))
}

/// Gives a type for each task that implements `Logic`, and `with_circuit`, which chooses among them.
pub fn module(circuits: &[Circuit]) -> String {
    let (mut types, mut arms) = (String::new(), String::new());
    for plain in circuits.iter().filter(|circuit| circuit.made_of == Gates::TwoInput) {
        let (name, pattern) = match plain.task {
            Task::Alone(rule) => (format!("{rule:?}Alone"), format!("Alone(Standard::{rule:?})")),
            Task::Pair(one, other) => (
                format!("{one:?}{other:?}"),
                format!("Pair(Standard::{one:?}, Standard::{other:?})"),
            ),
            // Only the shader has one. The processor changes circuits between generations at no cost.
            Task::AnyPair => continue,
        };
        let is_twin = |circuit: &&Circuit| circuit.task == plain.task && circuit.made_of == Gates::ThreeInput;
        let ternary = circuits.iter().find(is_twin).unwrap_or(plain);
        types += &format!(
            "struct {name};\n\
             impl<B: Bits> Logic<B> for {name} {{\n\
             const HAS_RIVAL: bool = {};\n\
             #[inline(always)]\n\
             fn next(&self, [own, rival]: [Around<B>; 2]) -> [B; 2] {{\n\
             if B::HAS_TERNARY {{\n{}\n}} else {{\n{}\n}}\n}}\n}}\n",
            plain.outputs.len() == 2,
            body_of(ternary),
            body_of(plain),
        );
        arms += &format!("Task::{pattern} => stepper.step(&{name}, first),\n");
    }
    format!(
        "{types}\
         /// Steps by the circuit for a task, and says whether there is one.\n\
         #[inline(always)]\n\
         fn with_circuit<B: Bits>(task: Task, first: Player, stepper: &mut impl CellLoop<B>) -> bool {{\n\
         match task {{\n{arms}_ => return false,\n}}\ntrue\n}}\n"
    )
}
