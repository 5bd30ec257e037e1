//! Reading and writing circuits.txt, whose heading describes the format.

use std::fmt;

use super::{CELL_INPUTS, Circuit, Gate, Gates, SWITCHES, Signal, Standard, Task, Wire};

/// The truth table and the spelling of each operator. "And not" comes before "and", whose text it starts with.
pub const OPERATORS: [(u8, &str); 4] = [
    (Gate::AND_NOT, " & ~"),
    (Gate::AND, " & "),
    (Gate::OR, " | "),
    (Gate::XOR, " ^ "),
];

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alone(rule) => write!(f, "{rule} alone"),
            Self::Pair(one, other) => write!(f, "{one} {other}"),
            Self::AnyPair => f.write_str("any pair"),
        }
    }
}

impl fmt::Display for Gates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TwoInput => "two-input",
            Self::ThreeInput => "three-input",
            Self::Shader => "shader",
        })
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Input(index) => f.write_str(CELL_INPUTS[index]),
            Self::Switch(index) => f.write_str(SWITCHES[index].name),
            Self::Gate(index) => write!(f, "g{index}"),
        }
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.source, if self.is_rivals { "'" } else { "" })
    }
}

impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "circuit {} {}", self.task, self.made_of)?;
        for (index, gate) in self.gates.iter().enumerate() {
            let [p, q, r] = gate.inputs;
            match gate.operator() {
                Some(operator) => writeln!(f, "g{index} = {q}{operator}{r}")?,
                None => writeln!(f, "g{index} = {:02x} {p} {q} {r}", gate.table)?,
            }
        }
        let outputs: Vec<_> = self.outputs.iter().map(Wire::to_string).collect();
        writeln!(f, "next {}", outputs.join(" "))
    }
}

impl Circuit {
    /// A circuit with no gates yet, from a title such as `life gnarl two-input`.
    pub fn titled(title: &str) -> Option<Self> {
        let pairs = Standard::ALL.map(|one| Standard::ALL.map(|other| Task::of_pair(one, other).0));
        let tasks = [pairs.as_flattened(), &Standard::ALL.map(Task::Alone), &[Task::AnyPair]].concat();
        let mut kinds = tasks
            .into_iter()
            .flat_map(|task| Gates::ALL.map(|made_of| (task, made_of)));
        let (task, made_of) = kinds.find(|(task, made_of)| format!("{task} {made_of}") == title)?;
        Some(Self {
            task,
            made_of,
            gates: Vec::new(),
            outputs: Vec::new(),
        })
    }

    fn wire_named(&self, text: &str) -> Option<Wire> {
        let name = text.strip_suffix('\'').unwrap_or(text);
        let source = (0..CELL_INPUTS.len())
            .map(Signal::Input)
            .chain((0..SWITCHES.len()).map(Signal::Switch))
            .chain((0..self.gates.len()).map(Signal::Gate))
            .find(|source| source.to_string() == name)?;
        Some(Wire {
            source,
            is_rivals: name != text,
        })
    }

    fn wires_named(&self, text: &str) -> Option<Vec<Wire>> {
        text.split(' ').map(|name| self.wire_named(name)).collect()
    }

    fn gate_from(&self, text: &str) -> Option<Gate> {
        for (table, operator) in OPERATORS {
            if let Some((left, right)) = text.split_once(operator) {
                return Some(Gate::of_two(table, self.wire_named(left)?, self.wire_named(right)?));
            }
        }
        let (table, inputs) = text.split_once(' ')?;
        let gate = Gate {
            inputs: self.wires_named(inputs)?.try_into().ok()?,
            table: u8::from_str_radix(table, 16).ok()?,
        };
        (self.made_of == Gates::ThreeInput).then_some(gate)
    }
}

fn read_line(circuits: &mut Vec<Circuit>, line: &str) -> Option<()> {
    if let Some(title) = line.strip_prefix("circuit ") {
        circuits.push(Circuit::titled(title)?);
        return Some(());
    }
    let circuit = circuits.last_mut()?;
    if let Some(outputs) = line.strip_prefix("next ") {
        circuit.outputs = circuit.wires_named(outputs)?;
    } else {
        let gate = circuit.gate_from(line.strip_prefix(&format!("g{} = ", circuit.gates.len()))?)?;
        circuit.gates.push(gate);
    }
    Some(())
}

/// Reads the circuits in a text, or names the first line that is wrong.
pub fn parse(text: &str) -> Result<Vec<Circuit>, String> {
    let mut circuits = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if !line.is_empty() && !line.starts_with('#') {
            read_line(&mut circuits, line).ok_or_else(|| format!("line {number} cannot be read: {line}"))?;
        }
    }
    Ok(circuits)
}
