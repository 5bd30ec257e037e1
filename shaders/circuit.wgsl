// The standard rules, by one of the circuits in src/circuit/circuits.txt.
//
// src/circuit/wgsl.rs supplies `Switches`, `switches_of`, `circuit` and `circuit_in_halo`.

// What is remembered of the last two lines, so that each is shifted and added up only once.
struct Window { above: Sum, mid: Sum, cells: u32 }

// A circuit's inputs for one colour.
struct Neighbours { cell: u32, mid1: u32, mid2: u32, near1: u32, near2: u32, far1: u32, far2: u32 }

fn line_sum(line: Line) -> Sum {
    return plus(sum_of(line.west, line.east), line.cells);
}

// For the window's newest line. The two rows of a pair are each other's near line, and so share some gates.
fn neighbours_in(window: Window, below: Line, is_upper: bool) -> Neighbours {
    let mid = window.mid;
    let above = window.above;
    let under = line_sum(below);
    if is_upper {
        return Neighbours(window.cells, mid.ones, mid.twos, under.ones, under.twos, above.ones, above.twos);
    }
    return Neighbours(window.cells, mid.ones, mid.twos, above.ones, above.twos, under.ones, under.twos);
}

fn slid(window: Window, below: Line) -> Window {
    return Window(window.mid, line_sum(below), below.cells);
}

// In the halo, each byte follows its own colour's rule.
struct Rules { red: Switches, blue: Switches, halo: Switches }

// One bit of RED's mask in the bits of `is_red`, and the same bit of BLUE's in the others.
fn switch_of(masks: vec2<u32>, bit: u32, is_red: u32) -> u32 {
    let is_set = vec2(0u) - ((masks >> vec2(bit)) & vec2(1u));
    return (is_set.x & is_red) | (is_set.y & ~is_red);
}

fn rules_of(masks: vec4<u32>, red_halo: u32) -> Rules {
    return Rules(switches_of(masks, 0xffffffffu), switches_of(masks, 0u), switches_of(masks, red_halo));
}

fn next_pair(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    return circuit(red, blue, rules.red, rules.blue);
}

fn next_halo(both: Neighbours, rules: Rules) -> u32 {
    let rival = Neighbours(
        swapped(both.cell),
        swapped(both.mid1),
        swapped(both.mid2),
        swapped(both.near1),
        swapped(both.near2),
        swapped(both.far1),
        swapped(both.far2),
    );
    return circuit_in_halo(both, rival, rules.halo);
}
