// Any rules at all, looked up in their masks. src/engine/cpu/house_rules.rs does the same on the processor.
// It offers the step the same functions as circuit.wgsl does.
//
// Each bit of a mask is spread over a whole word, so that looking up a count takes no branch. A lookup takes a count's
// lowest three bits. No count that matters is 0, so the entry for 8 stands in that place.

// A word of cells, and for each the live ones among all nine around it, in binary.
struct Count { cells: u32, ones: u32, twos: u32, fours: u32, eights: u32, four_or_more: u32 }

// The same as `sum_of`, in fewer gates where something else has a use for the half adder of the first two.
fn sum_by_halves(a: u32, b: u32, c: u32) -> Sum {
    return Sum((a ^ b) ^ c, (a & b) | ((a ^ b) & c));
}

fn count_of(n: Neighbours) -> Count {
    let ones = sum_by_halves(n.near1, n.mid1, n.far1);
    let twos = sum_of(n.near2, n.mid2, n.far2);
    let carry = twos.ones & ones.twos;
    return Count(n.cell, ones.ones, twos.ones ^ ones.twos, twos.twos ^ carry, twos.twos & carry, twos.twos | carry);
}

// The lowest four bits of a mask, each spread over a word.
fn spread(mask: u32) -> vec4<u32> {
    return vec4(0u) - ((vec4(mask) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
}

// Eight entries, of which `high` says how those for 4 to 7 differ from those for 0 to 3.
struct Table { low: vec4<u32>, high: vec4<u32> }

fn table_of(entries: u32) -> Table {
    return Table(spread(entries), spread(entries ^ (entries >> 4u)));
}

fn with_eight_for_none(mask: u32) -> u32 {
    return (mask & 0xfeu) | ((mask >> 8u) & 1u);
}

// `nine` says whether survival's entry for that count differs from the one for 1.
struct Rule { no_birth: Table, survival: Table, nine: u32 }

// From the bitmasks for birth and for survival.
fn rule_of(masks: vec2<u32>) -> Rule {
    // Of each four entries for births, the last three say whether they differ from the first.
    var no_birth = ~with_eight_for_none(masks.x);
    no_birth ^= (no_birth & 0x11u) * 0xeu;
    // A live cell counts itself. Each four entries for it are the terms of a polynomial over XOR, in a count's two low bits.
    var survival = with_eight_for_none(masks.y << 1u);
    survival ^= (survival & 0x55u) << 1u;
    survival ^= (survival & 0x33u) << 2u;
    return Rule(table_of(no_birth), table_of(survival), 0u - ((masks.y ^ (masks.y >> 8u)) & 1u));
}

fn polynomial(terms: vec4<u32>, count: Count) -> u32 {
    return terms.x ^ (count.ones & terms.y) ^ (count.twos & (terms.z ^ (count.ones & terms.w)));
}

fn survivors(own: Count, rule: Rule) -> u32 {
    let by_three_bits = polynomial(rule.survival.low, own) ^ (own.fours & polynomial(rule.survival.high, own));
    return own.cells & (by_three_bits ^ (own.eights & own.ones & rule.nine));
}

// The cells at which a count's two low bits make 1, 2 and 3.
fn low_counts(ones: u32, twos: u32) -> vec3<u32> {
    let three = ones & twos;
    return vec3(ones ^ three, twos ^ three, three);
}

fn entry_at(entries: vec4<u32>, counts: vec3<u32>) -> u32 {
    let differ = counts & entries.yzw;
    return entries.x ^ (differ.x | differ.y | differ.z);
}

// The total is written out for each colour, and the compiler works it out once. That is why it pays to decode it.
fn newborn(own: Count, rival: Count, rule: Rule) -> u32 {
    let twos = sum_by_halves(own.twos, rival.twos, own.ones & rival.ones);
    let totals = low_counts(own.ones ^ rival.ones, twos.ones);
    let fours = own.fours ^ rival.fours ^ twos.twos;
    let no_birth = entry_at(rule.no_birth.low, totals) ^ (fours & entry_at(rule.no_birth.high, totals));
    // There are eight in all, so four or more cannot be outnumbered. Below that, the highest bit that differs decides.
    // That is the lowest bit only where the total's two low bits make 1.
    let leads = own.four_or_more | (own.twos & (own.twos ^ rival.twos)) | (own.ones & totals.x);
    return leads & ~((own.cells | rival.cells) | rival.four_or_more | no_birth);
}

struct Rules { red: Rule, blue: Rule }

fn rules_of(masks: vec4<u32>) -> Rules {
    return Rules(rule_of(masks.xy), rule_of(masks.zw));
}

fn next_cells(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    let reds = count_of(red);
    let blues = count_of(blue);
    return vec2(
        survivors(reds, rules.red) | newborn(reds, blues, rules.red),
        survivors(blues, rules.blue) | newborn(blues, reds, rules.blue),
    );
}
