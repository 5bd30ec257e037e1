// Any rules at all, looked up in their masks. src/engine/cpu/house_rules.rs does the same on the processor.
// It offers the step the same functions as circuit.wgsl does.

// A word of cells, and for each the live ones among all nine around it, in binary.
struct Count { cells: u32, ones: u32, twos: u32, fours: u32, eights: u32 }

fn count_of(n: Neighbours) -> Count {
    let ones = sum_of(n.near1, n.mid1, n.far1);
    let twos = sum_of(n.near2, n.mid2, n.far2);
    let carry = twos.ones & ones.twos;
    return Count(n.cell, ones.ones, twos.ones ^ ones.twos, twos.twos ^ carry, twos.twos & carry);
}

// A bitmask of counts as a polynomial over XOR in the count's bits. Each term is a word of all
// zeros or all ones, so that looking up a count takes no branch.
struct Table { low: vec4<u32>, high: vec4<u32> }

// A table takes a count's lowest three bits, so `nine` says whether that count's entry differs from the one for 1.
struct Rule { birth: Table, survival: Table, nine: u32 }

fn table_of(mask: u32) -> Table {
    var terms = mask ^ ((mask & 0x55u) << 1u);
    terms ^= (terms & 0x33u) << 2u;
    terms ^= (terms & 0x0fu) << 4u;
    let low = (vec4(terms) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    let high = (vec4(terms) >> vec4(4u, 5u, 6u, 7u)) & vec4(1u);
    return Table(vec4(0u) - low, vec4(0u) - high);
}

// From the bitmasks for birth and for survival.
fn rule_of(masks: vec2<u32>) -> Rule {
    // A live cell counts itself, and a birth needs a majority. So each table can keep the entry for 8 in the place of 0.
    let by_count = vec2(masks.x, masks.y << 1u);
    let folded = (by_count & vec2(0xfeu)) | ((by_count >> vec2(8u)) & vec2(1u));
    return Rule(table_of(folded.x), table_of(folded.y), 0u - ((masks.y ^ (masks.y >> 8u)) & 1u));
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
    let twos = sum_of(own.twos, rival.twos, own.ones & rival.ones);
    let is_born = look_up(rule.birth, own.ones ^ rival.ones, twos.ones, own.fours ^ rival.fours ^ twos.twos);
    let survives = look_up(rule.survival, own.ones, own.twos, own.fours) ^ (own.eights & own.ones & rule.nine);
    return (own.cells & survives) | (majority & is_born);
}

struct Rules { red: Rule, blue: Rule }

fn rules_of(masks: vec4<u32>) -> Rules {
    return Rules(rule_of(masks.xy), rule_of(masks.zw));
}

fn next_cells(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    let reds = count_of(red);
    let blues = count_of(blue);
    let majority = majorities(reds, blues);
    return vec2(next_by_rule(reds, blues, majority.x, rules.red), next_by_rule(blues, reds, majority.y, rules.blue));
}
