//! Playing through PulseAudio's local socket, which PipeWire serves too.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::Context;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use super::Mixer;

const RATE: u32 = 48_000;
const FRAME_BYTES: u32 = size_of::<[f32; 2]>() as u32;
/// The time from the mixer to the ear.
const LATENCY_MILLISECONDS: u32 = 40;

/// Gives the paths at which the server may listen, in the order in which PulseAudio's own clients try.
/// The `pulseaudio` crate looks in the wrong place under `PULSE_RUNTIME_PATH`.
fn socket_paths(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let named = variable("PULSE_SERVER").map(|server| PathBuf::from(server.trim_start_matches("unix:")));
    let own_folder = variable("PULSE_RUNTIME_PATH").map(|folder| PathBuf::from(folder).join("native"));
    let usual = variable("XDG_RUNTIME_DIR").map(|folder| PathBuf::from(folder).join("pulse/native"));
    [named, own_folder, usual].into_iter().flatten().collect()
}

struct SoundServer {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl SoundServer {
    fn open() -> anyhow::Result<Self> {
        let paths = socket_paths(|name| std::env::var(name).ok());
        let socket = paths
            .iter()
            .find_map(|path| UnixStream::connect(path).ok())
            .context("there is no sound server")?;
        let mut connection = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that trusts the user's own programs still wants a cookie of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let hello = protocol::AuthParams {
            version: connection.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        };
        let welcome: protocol::AuthReply = connection.ask(&Command::Auth(hello))?;
        connection.version = connection.version.min(welcome.version);
        let mut names = protocol::Props::new();
        names.set(protocol::Prop::ApplicationName, c"Life for Two");
        connection.ask::<protocol::SetClientNameReply>(&Command::SetClientName(names))?;
        Ok(connection)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> anyhow::Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}

/// Plays until the mixer has long been silent.
pub fn play(mut mixer: Mixer) -> anyhow::Result<()> {
    /// The number that leaves a value to the server.
    const ANY: u32 = u32::MAX;
    let mut server = SoundServer::open()?;
    let target_length = RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                max_length: ANY,
                target_length,
                pre_buffering: ANY,
                minimum_request_length: ANY,
                fragment_size: ANY,
            },
            flags: StreamFlags {
                adjust_latency: true,
                ..Default::default()
            },
            ..Default::default()
        }))?;
    let mut wanted_bytes = stream.requested_bytes;
    while !mixer.is_idle() {
        if wanted_bytes >= FRAME_BYTES {
            let frames = mixer.render((wanted_bytes / FRAME_BYTES).min(RATE) as usize, RATE);
            let bytes: Vec<u8> = frames
                .as_flattened()
                .iter()
                .flat_map(|sample| sample.to_le_bytes())
                .collect();
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
            wanted_bytes -= bytes.len() as u32;
            continue;
        }
        match protocol::read_command_message(&mut server.socket, server.version)?.1 {
            Command::Request(request) => wanted_bytes += request.length,
            Command::PlaybackStreamKilled(_) => anyhow::bail!("the sound server ended the stream"),
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn the_socket_is_looked_for_where_each_variable_says() {
    let paths = socket_paths(|name| {
        Some(if name == "PULSE_SERVER" {
            "unix:/s".into()
        } else {
            format!("/{name}")
        })
    });
    assert_eq!(
        paths,
        ["/s", "/PULSE_RUNTIME_PATH/native", "/XDG_RUNTIME_DIR/pulse/native"].map(PathBuf::from)
    );
}
