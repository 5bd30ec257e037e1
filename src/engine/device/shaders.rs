//! The WGSL modules. WGSL has no imports, so each is a few files joined.
//!
//! benches/shader-cost builds this file too, so it uses nothing else of the crate but the circuits.

use crate::life::circuit::{Circuit, Gates, Standard, Task, wgsl};

/// The far view is refreshed in blocks of one texel by this many rows.
pub const BLOCK_ROWS: u32 = 64;
/// The number of buckets that totals are spread over, so that none overflows and neighbouring threads do not queue.
pub const BUCKETS: usize = 32;
/// Sweeps in one submission, at most.
pub const MOST_SWEEPS: usize = 128;
/// Generations in one sweep, at most.
pub const DEEPEST: u32 = 7;
/// How far a change can matter before the next sweep ends: the two deepest sweeps, less two.
const REACH: u32 = 2 * DEEPEST - 2;

macro_rules! join {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../../shaders/", $file, ".wgsl"))),+) };
}

/// What every module that reads a field starts with.
fn field() -> String {
    format!(
        "const BLOCK_ROWS = {BLOCK_ROWS}u;\nconst BUCKETS = {BUCKETS}u;\nconst MOST_SWEEPS = {MOST_SWEEPS}u;\n\
         const DEEPEST = {DEEPEST}u;\nconst REACH = {REACH};\n{}",
        join!("field")
    )
}

/// Mirrors the constants in shaders/edges.wgsl.
#[derive(Clone, Copy, Debug)]
pub enum Border {
    AlignedTorus,
    RaggedTorus,
    Plane,
}

#[cfg(feature = "desktop")]
impl Border {
    pub const ALL: [Self; 3] = [Self::AlignedTorus, Self::RaggedTorus, Self::Plane];
}

/// The rules that a kernel can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    /// B3/S23 on both sides.
    Life,
    /// One pair of standard rules for the whole sweep, either way round. They are in the order of [`Standard::ALL`].
    Pair(Standard, Standard),
    /// Any standard rules, which may change with each generation.
    AnyPair,
    /// Any masks at all.
    AnyRule,
}

/// What one sweep does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Generations in one sweep.
    pub depth: u32,
    pub logic: Logic,
}

impl Kernel {
    /// The deepest at which a GPU's registers hold a circuit's stages with room for as many waves as B3/S23 has.
    pub const PAIR_DEPTH: u32 = 3;

    /// Every kernel, the most useful first. Those for B3/S23 are all odd: two sweeps then always span an even number of
    /// generations, so a tile of period two finds its next state already in the destination and can sleep.
    pub fn all() -> impl Iterator<Item = Self> {
        let general = [
            (1, Logic::Life),
            (1, Logic::AnyRule),
            (2, Logic::AnyRule),
            (3, Logic::Life),
            (3, Logic::AnyPair),
            (2, Logic::AnyPair),
            (DEEPEST, Logic::Life),
            (DEEPEST, Logic::AnyPair),
            (4, Logic::AnyPair),
            (3, Logic::AnyRule),
            (4, Logic::AnyRule),
            (DEEPEST, Logic::AnyRule),
        ];
        let pairs = Standard::ALL
            .into_iter()
            .flat_map(|one| Standard::ALL.map(|other| (one, other)));
        let pairs = pairs.filter(|&(one, other)| one <= other && other != Standard::Life);
        let pairs = pairs.map(|(one, other)| (Self::PAIR_DEPTH, Logic::Pair(one, other)));
        general
            .into_iter()
            .chain(pairs)
            .map(|(depth, logic)| Self { depth, logic })
    }

    pub const fn life(depth: u32) -> Self {
        Self {
            depth,
            logic: Logic::Life,
        }
    }

    pub const fn any_rule(depth: u32) -> Self {
        Self {
            depth,
            logic: Logic::AnyRule,
        }
    }

    pub fn lets_tiles_sleep(self) -> bool {
        self.logic == Logic::Life
    }

    pub fn is_for_one_pair(self) -> bool {
        matches!(self.logic, Logic::Pair(..))
    }

    /// Whether it has a variant with three-input gates. One generation a sweep waits for the memory, whatever the gates.
    pub fn can_have_three_input_gates(self) -> bool {
        self.depth > 1 && self.logic != Logic::AnyRule
    }

    pub fn suits_hardware(self) -> bool {
        match self.logic {
            Logic::Life => true,
            Logic::Pair(..) | Logic::AnyPair => self.depth <= Self::PAIR_DEPTH,
            // The tables of more generations overflow a GPU's scalar registers.
            Logic::AnyRule => self.depth <= 2,
        }
    }
}

/// One shader that a device may be given.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub kernel: Kernel,
    pub border: Border,
    pub workgroup_size: u32,
    /// Whether it has the circuits of three-input gates, with barriers that keep a compiler from rearranging them.
    /// That suits a chip on which any function of three words is one instruction, and a multiplication is nearly free.
    pub three_input_gates: bool,
}

impl Variant {
    pub fn source(self) -> String {
        let Kernel { depth, logic } = self.kernel;
        let first_rule = match logic {
            Logic::Pair(one, other) if one != other => Some(one.masks()),
            _ => None,
        };
        let [birth, survival] = first_rule.unwrap_or_default();
        let constants = [
            ("DEPTH: i32", depth.to_string()),
            ("LETS_TILES_SLEEP", self.kernel.lets_tiles_sleep().to_string()),
            ("HAS_FIRST_RULE", first_rule.is_some().to_string()),
            ("FIRST_RULE", format!("vec2({birth}u, {survival}u)")),
            ("HAS_BARRIERS", self.three_input_gates.to_string()),
            ("EDGES", format!("{}u", self.border as u32)),
            ("WORKGROUP_SIZE", format!("{}u", self.workgroup_size)),
        ];
        let constants = constants
            .map(|(name, value)| format!("const {name} = {value};\n"))
            .concat();
        let gates = if self.three_input_gates {
            Gates::ThreeInput
        } else {
            Gates::Shader
        };
        constants + &field() + join!("counters", "words", "stage", "edges", "step") + &logic.source(gates)
    }
}

impl Logic {
    fn source(self, gates: Gates) -> String {
        let task = match self {
            Self::Life => Task::Pair(Standard::Life, Standard::Life),
            Self::Pair(one, other) => Task::Pair(one, other),
            Self::AnyPair => Task::AnyPair,
            Self::AnyRule => return join!("house_rules").into(),
        };
        let circuit = Circuit::find(task, gates).expect("a test finds a circuit for every pair");
        wgsl::functions(circuit) + join!("circuit")
    }
}

impl std::fmt::Display for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Kernel { depth, logic } = self.kernel;
        let gates = if self.three_input_gates {
            " with three-input gates"
        } else {
            ""
        };
        let border = match self.border {
            Border::AlignedTorus => "a torus of whole words",
            Border::RaggedTorus => "a ragged torus",
            Border::Plane => "a plane",
        };
        let threads = self.workgroup_size;
        write!(
            f,
            "{logic} at depth {depth}{gates} on {border}, in workgroups of {threads}"
        )
    }
}

impl std::fmt::Display for Logic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Life => f.write_str("B3/S23"),
            Self::Pair(one, other) => write!(f, "{one} and {other}"),
            Self::AnyPair => f.write_str("any standard pair"),
            Self::AnyRule => f.write_str("any rule"),
        }
    }
}

/// The far view's pass, for the levels from `finest_level` on.
#[cfg(program)]
pub fn summarise(finest_level: usize) -> String {
    format!(
        "const FINEST_LEVEL = {finest_level};\n{}{}",
        field(),
        join!("summarise")
    )
}

pub fn schedule() -> String {
    field() + join!("counters", "schedule")
}

pub fn add() -> String {
    field() + join!("add")
}

pub fn survey() -> String {
    field() + join!("survey")
}

#[cfg(program)]
pub fn draw() -> String {
    field() + join!("triangle", "draw")
}

#[cfg(program)]
pub const REDUCE: &str = join!("reduce");

#[cfg(program)]
pub const PRESENT: &str = join!("triangle", "present");
#[cfg(program)]
pub const MESH: &str = join!("mesh");
#[cfg(feature = "desktop")]
pub const COPY: &str = join!("copy");
#[cfg(feature = "desktop")]
pub const BASELINE: &str = join!("baseline");

/// Validates a module and writes it for DirectX and Metal, which needs no GPU.
#[cfg(test)]
pub fn assert_translates(source: &str) {
    use naga::back::{hlsl, msl};
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    let info = validator
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));

    let (mut text, options, stages) = (
        String::new(),
        hlsl::Options::default(),
        hlsl::PipelineOptions::default(),
    );
    let written = hlsl::Writer::new(&mut text, &options, &stages)
        .write(&module, &info, None)
        .unwrap();
    assert!(
        written.entry_point_names.iter().all(Result::is_ok),
        "HLSL: {:?}",
        written.entry_point_names
    );
    let options = msl::Options {
        lang_version: (2, 0),
        ..Default::default()
    };
    let (_, written) = msl::write_string(&module, &info, &options, &msl::PipelineOptions::default()).unwrap();
    assert!(
        written.entry_point_names.iter().all(Result::is_ok),
        "MSL: {:?}",
        written.entry_point_names
    );
}

/// Checks that a Rust struct has the members of its WGSL namesake, in order and at the same offsets.
#[cfg(test)]
macro_rules! assert_mirrors {
    ($source:expr, $name:literal, $rust:ty, [$($member:ident),+]) => {
        let module = naga::front::wgsl::parse_str($source).unwrap();
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some($name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
        let offsets: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(offsets, [$((stringify!($member), std::mem::offset_of!($rust, $member))),+]);
        assert!(*span as usize <= size_of::<$rust>());
    };
}
#[cfg(test)]
pub(crate) use assert_mirrors;

#[test]
fn every_fixed_module_translates_to_hlsl_and_msl() {
    for source in [
        &schedule(),
        &add(),
        &survey(),
        &summarise(0),
        &summarise(2),
        REDUCE,
        &draw(),
        PRESENT,
        MESH,
        COPY,
        BASELINE,
    ] {
        assert_translates(source);
    }
}
