//! What a circuit costs the engines.

use crate::circuit::{CELL_INPUTS, Circuit, Gate, Gates, SWITCHES, Signal, Wire};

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
        inputs.any(|input| input.source == Signal::Switch(switch))
    };
    let gates: f64 = circuit.gates.iter().map(|&gate| share(gate, circuit)).sum();
    let on_gpu = if circuit.made_of == Gates::Shader {
        gpu_difference(circuit)
    } else {
        0.0
    };
    colours * (gates + on_gpu) + SWITCH_COST * (0..SWITCHES.len()).filter(is_read).count() as f64
}

/// Gives what a Radeon needs beyond one instruction for each gate. That may be less than nothing.
fn gpu_difference(circuit: &Circuit) -> f64 {
    /// The halo is one word in five, and swapping its colours takes two instructions.
    const SWAP_COST: f64 = 0.4;
    let operands = |gate: &Gate| [gate.inputs[1], gate.inputs[2]];
    let reads: Vec<Wire> = circuit.gates.iter().flat_map(operands).collect();
    let is_mirrored = circuit.task.is_mirrored();
    let is_same =
        |one: Wire, other: Wire| one.source == other.source && (is_mirrored || one.is_rivals == other.is_rivals);
    let count_different = |wires: Vec<Wire>| {
        let is_first = |&at: &usize| !wires[..at].iter().any(|&earlier| is_same(earlier, wires[at]));
        (0..wires.len()).filter(is_first).count() as f64
    };

    // It has "or" of three, "exclusive or" of three, and "and" followed by "or".
    let joins = |outer: &Gate, wire: Wire| {
        let Signal::Gate(index) = wire.source else { return false };
        let inner = circuit.gates[index];
        let is_read_once = reads
            .iter()
            .chain(&circuit.outputs)
            .filter(|&&read| is_same(read, wire))
            .count()
            == 1;
        let fits = matches!(
            (outer.table, inner.table),
            (Gate::OR, Gate::OR | Gate::AND | Gate::AND_NOT) | (Gate::XOR, Gate::XOR)
        );
        fits && is_read_once && share(inner, circuit) == 1.0
    };
    let mut is_joined = vec![false; circuit.gates.len()];
    for (index, gate) in circuit.gates.iter().enumerate() {
        let is_free = |wire: Wire| matches!(wire.source, Signal::Gate(inner) if !is_joined[inner]);
        is_joined[index] = operands(gate)
            .into_iter()
            .any(|wire| joins(gate, wire) && is_free(wire));
    }
    let joined = is_joined.into_iter().filter(|&is_joined| is_joined).count() as f64;

    let negated = circuit
        .gates
        .iter()
        .filter(|gate| gate.table == Gate::AND_NOT)
        .map(|gate| gate.inputs[2]);
    let negations = count_different(
        negated
            .filter(|wire| !matches!(wire.source, Signal::Switch(_)))
            .collect(),
    );
    let swaps = count_different(
        reads
            .iter()
            .copied()
            .filter(|wire| is_mirrored && wire.is_rivals)
            .collect(),
    );
    negations + SWAP_COST * swaps - joined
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
        (Signal::Input(one), Signal::Input(other)) if left.is_rivals == right.is_rivals => {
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
            Signal::Input(_) => false,
            Signal::Switch(_) => true,
            Signal::Gate(index) => is_switched[index],
        });
        if (0..3).any(|input| switched[input] && gate.inputs[input].is_rivals) {
            return true;
        }
        is_switched.push(switched.contains(&true));
    }
    circuit.outputs[0].is_rivals && is_switched.contains(&true)
}
