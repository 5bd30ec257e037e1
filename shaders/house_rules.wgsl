// Any rules at all, looked up in their masks. src/engine/cpu/house_rules.rs is its twin.
// It offers stage.wgsl the same functions as circuit.wgsl does.

// What is remembered of the last two lines, so that each is shifted only once.
struct Window { above: Sum, beside: Sum, cells: u32 }

// A word of cells and their neighbours: `ones`, plus two for each of `twos` that is set.
struct Neighbours { cells: u32, ones: u32, twos: vec4<u32> }

// For the window's newest line.
fn neighbours_in(window: Window, below: Line, is_upper: bool) -> Neighbours {
    let under = plus(sum_of(below.west, below.east), below.cells);
    let ones = plus(sum_of(window.above.ones, under.ones), window.beside.ones);
    return Neighbours(window.cells, ones.ones, vec4(window.above.twos, under.twos, window.beside.twos, ones.twos));
}

fn slid(window: Window, below: Line) -> Window {
    return Window(plus(window.beside, window.cells), sum_of(below.west, below.east), below.cells);
}

// A word of cells, and their neighbour counts in binary.
struct Count { cells: u32, ones: u32, twos: u32, fours: u32, eights: u32 }

fn count_of(n: Neighbours) -> Count {
    let outer = sum_of(n.twos.x, n.twos.y);
    let inner = sum_of(n.twos.z, n.twos.w);
    let fours = (outer.twos ^ inner.twos) | (outer.ones & inner.ones);
    return Count(n.cells, n.ones, outer.ones ^ inner.ones, fours, outer.twos & inner.twos);
}

// A bitmask of counts as a polynomial over XOR in the count's bits. Each term is a word of all
// zeros or all ones, so that looking up a count takes no branch.
struct Table { low: vec4<u32>, high: vec4<u32>, eight: u32 }

struct Rule { birth: Table, survival: Table }

fn table_of(mask: u32) -> Table {
    var terms = mask ^ ((mask & 0x55u) << 1u);
    terms ^= (terms & 0x33u) << 2u;
    terms ^= (terms & 0x0fu) << 4u;
    let low = (vec4(terms) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    let high = (vec4(terms) >> vec4(4u, 5u, 6u, 7u)) & vec4(1u);
    return Table(vec4(0u) - low, vec4(0u) - high, 0u - ((mask ^ (mask >> 8u)) & 1u));
}

// From the bitmasks for birth and for survival.
fn rule_of(masks: vec2<u32>) -> Rule {
    // No neighbours means no majority, so a birth table can keep the entry for 8 in the place of 0.
    return Rule(table_of((masks.x & 0xfeu) | (masks.x >> 8u)), table_of(masks.y));
}

fn look_up_two_bits(terms: vec4<u32>, ones: u32, twos: u32) -> u32 {
    return terms.x ^ (ones & terms.y) ^ (twos & (terms.z ^ (ones & terms.w)));
}

fn look_up(table: Table, ones: u32, twos: u32, fours: u32) -> u32 {
    return look_up_two_bits(table.low, ones, twos) ^ (fours & look_up_two_bits(table.high, ones, twos));
}

// The dead cells that each of two colours has the majority around.
fn majorities(a: Count, b: Count) -> vec2<u32> {
    let ones_differ = a.ones ^ b.ones;
    let twos_differ = a.twos ^ b.twos;
    let fours_differ = a.fours ^ b.fours;
    let claimed = (ones_differ | twos_differ | fours_differ | a.eights | b.eights) & ~(a.cells | b.cells);
    // The highest bit in which the counts differ decides. With eight in all, only one can then have four.
    let by_low_bits = a.ones ^ (twos_differ & (a.ones ^ a.twos));
    let for_a = claimed & (a.eights | a.fours | (by_low_bits & ~b.fours));
    return vec2(for_a, claimed ^ for_a);
}

// The total is written out for each colour, and the compiler works it out once.
fn next_by_rule(own: Count, rival: Count, majority: u32, rule: Rule) -> u32 {
    let ones = sum_of(own.ones, rival.ones);
    let twos = plus(sum_of(own.twos, rival.twos), ones.twos);
    let is_born = look_up(rule.birth, ones.ones, twos.ones, own.fours ^ rival.fours ^ twos.twos);
    let survives = look_up(rule.survival, own.ones, own.twos, own.fours) ^ (own.eights & rule.survival.eight);
    return (own.cells & survives) | (majority & is_born);
}

// In the halo, each byte follows its own colour's rule.
struct Rules { red: Rule, blue: Rule, halo: Rule }

fn halo_table(red: Table, blue: Table, red_halo: u32) -> Table {
    let is_red = vec4(red_halo);
    let eight = (red.eight & red_halo) | (blue.eight & ~red_halo);
    return Table((red.low & is_red) | (blue.low & ~is_red), (red.high & is_red) | (blue.high & ~is_red), eight);
}

fn rules_of(masks: vec4<u32>, red_halo: u32) -> Rules {
    let red = rule_of(masks.xy);
    let blue = rule_of(masks.zw);
    let halo = Rule(halo_table(red.birth, blue.birth, red_halo), halo_table(red.survival, blue.survival, red_halo));
    return Rules(red, blue, halo);
}

fn next_pair(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    let reds = count_of(red);
    let blues = count_of(blue);
    let majority = majorities(reds, blues);
    return vec2(next_by_rule(reds, blues, majority.x, rules.red), next_by_rule(blues, reds, majority.y, rules.blue));
}

fn next_halo(both: Neighbours, rules: Rules) -> u32 {
    let own = count_of(both);
    let rival = Count(swapped(own.cells), swapped(own.ones), swapped(own.twos), swapped(own.fours), swapped(own.eights));
    return next_by_rule(own, rival, majorities(own, rival).x, rules.halo);
}
