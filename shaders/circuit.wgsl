// The standard rules, by one of the circuits in src/life/circuit/circuits.txt.
//
// src/life/circuit/wgsl.rs supplies `Switches`, `switches_of` and `circuit`.

struct Rules { red: Switches, blue: Switches }

// A word that is full of one bit of a mask.
fn switch_of(mask: u32, bit: u32) -> u32 {
    return 0u - ((mask >> bit) & 1u);
}

fn rules_of(masks: vec4<u32>) -> Rules {
    return Rules(switches_of(masks.xy), switches_of(masks.zw));
}

fn next_cells(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    return circuit(red, blue, rules.red, rules.blue);
}
