//! Writing a circuit as WGSL, for shaders/circuit.wgsl.

use super::formula::formula;
use super::{Circuit, Gate, SWITCHES, Signal, Wire};

fn name_of(wire: Wire) -> String {
    let colour = if wire.is_rivals { "rival" } else { "own" };
    match wire.source {
        Signal::Input(_) => format!("{colour}.{}", wire.source),
        Signal::Switch(_) => format!("{colour}_rule.{}", wire.source),
        Signal::Gate(_) => format!("{colour}_{}", wire.source),
    }
}

/// Writes one gate as a statement of WGSL. A gate that others read is pinned, so that a compiler which has barriers
/// keeps it as one instruction.
fn statement(circuit: &Circuit, wire: Wire, gate: Gate) -> String {
    let value = formula(gate.table, &gate.inputs.map(name_of));
    let mut reads = circuit.gates.iter().flat_map(|gate| gate.inputs);
    let pin = if reads.any(|read| read.source == wire.source) {
        "pinned"
    } else {
        ""
    };
    format!("    let {} = {pin}({value});\n", name_of(wire))
}

fn switches() -> String {
    let members = SWITCHES.map(|switch| format!("{}: u32", switch.name));
    let values = SWITCHES.map(|switch| format!("switch_of(masks[{}], {}u)", switch.mask, switch.bit));
    format!(
        "struct Switches {{ {} }}\n\
         fn switches_of(masks: vec2<u32>) -> Switches {{\n    return Switches({});\n}}\n",
        members.join(", "),
        values.join(", "),
    )
}

/// Gives the functions for a circuit of two colours.
pub fn functions(circuit: &Circuit) -> String {
    let gates: String = circuit
        .steps()
        .map(|(wire, gate)| statement(circuit, wire, gate))
        .collect();
    format!(
        "{}fn circuit(own: Neighbours, rival: Neighbours, own_rule: Switches, rival_rule: Switches) -> vec2<u32> {{\n\
         {gates}    return vec2({}, {});\n}}\n",
        switches(),
        name_of(circuit.outputs[0]),
        name_of(circuit.outputs[1]),
    )
}
