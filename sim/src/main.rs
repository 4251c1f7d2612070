//! The `tiltcade` executable, with the built-in games.

fn main() -> std::process::ExitCode {
    tiltcade_sim::main::<tiltcade::games::Arcade>()
}
