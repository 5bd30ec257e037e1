//! What a circuit costs the engines.

use crate::circuit::{CELL_INPUTS, Circuit, Gate, SWITCHES, Source};

/// Each switch that is read takes a few of a GPU's scalar registers.
const SWITCH_COST: f64 = 0.5;

/// Gives the operations for one word of cells. It is infinite for a circuit that the engines cannot use.
pub fn cost(circuit: &Circuit) -> f64 {
    if reads_rivals_switches(circuit) {
        return f64::INFINITY;
    }
    let colours = if circuit.task.is_mirrored() { 2.0 } else { 1.0 };
    let is_read = |&switch: &usize| {
        let mut inputs = circuit.gates.iter().flat_map(|gate| gate.inputs);
        inputs.any(|input| input.source == Source::Switch(switch))
    };
    let gates: f64 = circuit.gates.iter().map(|&gate| share(gate, circuit)).sum();
    colours * gates + SWITCH_COST * (0..SWITCHES.len()).filter(is_read).count() as f64
}

/// A gate costs less if the compiler finds the very same one elsewhere.
fn share(gate: Gate, circuit: &Circuit) -> f64 {
    let [_, left, right] = gate.inputs;
    if ![Gate::AND, Gate::OR, Gate::XOR].contains(&gate.table) {
        return 1.0;
    }
    if circuit.task.is_mirrored() && left.source == right.source {
        return 0.5;
    }
    match (left.source, right.source) {
        (Source::Input(one), Source::Input(other)) if left.is_rivals == right.is_rivals => {
            match [one.min(other), one.max(other)].map(|index| CELL_INPUTS[index]) {
                // Two neighbouring lines are each other's near line.
                ["mid1", "near1"] | ["mid2", "near2"] => 0.5,
                // They are each other's far line too, but the shader takes only two lines at a time.
                ["mid1", "far1"] | ["mid2", "far2"] => 0.75,
                _ => 1.0,
            }
        }
        _ => 1.0,
    }
}

/// The cases give both colours the same rule, which proves every pair only if neither colour sees the other's.
fn reads_rivals_switches(circuit: &Circuit) -> bool {
    let mut is_switched = Vec::with_capacity(circuit.gates.len());
    for gate in &circuit.gates {
        let switched = gate.inputs.map(|input| match input.source {
            Source::Input(_) => false,
            Source::Switch(_) => true,
            Source::Gate(index) => is_switched[index],
        });
        if (0..3).any(|input| switched[input] && gate.inputs[input].is_rivals) {
            return true;
        }
        is_switched.push(switched.contains(&true));
    }
    circuit.outputs[0].is_rivals && is_switched.contains(&true)
}
