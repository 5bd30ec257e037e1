#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| life_for_two::fuzzing::message(input));
