//! Writing a circuit as WGSL, for shaders/circuit.wgsl.

use super::{Circuit, Gate, SWITCHES, Source, Wire};

fn name_of(wire: Wire) -> String {
    let colour = if wire.is_rivals { "rival" } else { "own" };
    match wire.source {
        Source::Input(_) => format!("{colour}.{}", wire.source),
        Source::Switch(_) => format!("{colour}_rule.{}", wire.source),
        Source::Gate(_) => format!("{colour}_{}", wire.source),
    }
}

fn statement(wire: Wire, gate: Gate) -> String {
    let [_, left, right] = gate.inputs.map(name_of);
    let operator = gate.operator().expect("WGSL has no gates with three inputs");
    format!("    let {} = {left}{operator}{right};\n", name_of(wire))
}

fn switches() -> String {
    let members = SWITCHES.map(|switch| format!("{}: u32", switch.name));
    let values = SWITCHES.map(|switch| {
        format!(
            "switch_of(masks.{}, {}u, is_red)",
            ["xz", "yw"][switch.mask],
            switch.bit
        )
    });
    format!(
        "struct Switches {{ {} }}\n\
         fn switches_of(masks: vec4<u32>, is_red: u32) -> Switches {{\n    return Switches({});\n}}\n",
        members.join(", "),
        values.join(", "),
    )
}

/// A halo has both colours in one word, and `rival` is that word with their places swapped.
fn halo_body(circuit: &Circuit) -> String {
    if !circuit.task.is_mirrored() {
        return "    let next = circuit(own, rival, own_rule, own_rule);\n    \
                return (next.x & RED_HALO) | swapped(next.y & RED_HALO);\n"
            .into();
    }
    // One gate serves both colours. The compiler drops the swaps that nothing reads.
    let line = |(wire, gate): (Wire, Gate)| {
        if wire.is_rivals {
            let own = Wire {
                is_rivals: false,
                ..wire
            };
            format!("    let {} = swapped({});\n", name_of(wire), name_of(own))
        } else {
            statement(wire, gate)
        }
    };
    let gates: String = circuit.steps().map(line).collect();
    format!("{gates}    return {};\n", name_of(circuit.outputs[0]))
}

/// Gives the functions for a circuit of two colours, whose gates have two inputs.
pub fn functions(circuit: &Circuit) -> String {
    let gates: String = circuit.steps().map(|(wire, gate)| statement(wire, gate)).collect();
    format!(
        "{}fn circuit(own: Neighbours, rival: Neighbours, own_rule: Switches, rival_rule: Switches) -> vec2<u32> {{\n\
         {gates}    return vec2({}, {});\n}}\n\
         fn circuit_in_halo(own: Neighbours, rival: Neighbours, own_rule: Switches) -> u32 {{\n{}}}\n",
        switches(),
        name_of(circuit.outputs[0]),
        name_of(circuit.outputs[1]),
        halo_body(circuit),
    )
}
