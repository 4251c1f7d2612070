//! Estimates a program's stack usage from the frame sizes of its functions.

use anyhow::{Result, bail};

use super::symbol::Symbol;

/// Selects stack frames by their function's demangled name.
struct FramePattern {
    description: &'static str,
    matches: fn(&str) -> bool,
    /// Whether the optimiser may inline the function, which moves its locals into its caller's
    /// frame. A missing frame is then no error, so the firmware tests check these patterns.
    may_be_inlined: bool,
}

/// The functions that never return. Their frames hold the drivers and the games.
const PERMANENT_FRAMES: [FramePattern; 2] = [
    FramePattern {
        description: "the entry point",
        // On RISC-V, `main` may be inlined into its callers in esp-hal and riscv-rt. The outermost
        // function is called from assembly on every target, so one of these always has a frame.
        matches: |name| ["main", "hal_main", "_start_rust"].contains(&name),
        may_be_inlined: false,
    },
    FramePattern {
        description: "the main loop",
        matches: |name| name.starts_with("tiltcade_firmware::main_loop::run"),
        may_be_inlined: true,
    },
];

/// The call chain that draws a game, outermost first.
const DRAW_FRAMES: [FramePattern; 3] = [
    FramePattern {
        description: "`Renderer`",
        matches: |name| name.starts_with("<tiltcade::render::") && name.contains("::Renderer>::"),
        may_be_inlined: false,
    },
    FramePattern {
        description: "`Scene::draw`",
        matches: |name| name.contains("Scene>::draw"),
        may_be_inlined: true,
    },
    FramePattern {
        description: "`Game::draw`",
        matches: |name| name.contains("Game>::draw"),
        may_be_inlined: true,
    },
];

/// Returns a lower bound, since the compiler reports no call graph: the permanent frames, plus
/// either the draw call chain or the largest other frame, whichever is larger.
///
/// Fails if `frames` lacks a function that is never inlined.
pub fn estimate_stack_bytes(frames: &[Symbol]) -> Result<u64> {
    if let Some(pattern) = find_unmatched(frames).find(|pattern| !pattern.may_be_inlined) {
        bail!(
            "cannot estimate the stack usage: the compiler reported {} stack frames, and none for \
             {}. Use the same version of the engine and of the `tiltcade` command",
            frames.len(),
            pattern.description
        );
    }
    let (permanent, transient): (Vec<_>, Vec<_>) = (frames.iter())
        .partition(|frame| PERMANENT_FRAMES.iter().any(|pattern| (pattern.matches)(&frame.name)));
    let find_largest_match = |pattern: &FramePattern| {
        let matches = transient.iter().filter(|frame| (pattern.matches)(&frame.name));
        matches.map(|frame| frame.bytes).max()
    };
    let draw_bytes = DRAW_FRAMES.iter().filter_map(find_largest_match).sum();
    let transient_bytes = transient.iter().map(|frame| frame.bytes).fold(draw_bytes, u64::max);
    Ok(permanent.iter().map(|frame| frame.bytes).sum::<u64>() + transient_bytes)
}

/// Describes each function that the estimate looks for and that `frames` lacks.
pub fn list_missing_frames(frames: &[Symbol]) -> Vec<&'static str> {
    find_unmatched(frames).map(|pattern| pattern.description).collect()
}

fn find_unmatched(frames: &[Symbol]) -> impl Iterator<Item = &'static FramePattern> {
    let patterns = PERMANENT_FRAMES.iter().chain(&DRAW_FRAMES);
    patterns.filter(|pattern| !frames.iter().any(|frame| (pattern.matches)(&frame.name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_frames(other_bytes: u64) -> Vec<Symbol> {
        let frames = [
            ("main", 100),
            ("tiltcade_firmware::main_loop::run::<pong::Pong>", 2000),
            ("<tiltcade::render::Renderer>::repaint", 300),
            ("<tiltcade::render::Renderer>::scan", 200),
            ("<tiltcade::console::Console<pong::Pong> as tiltcade::render::Scene>::draw", 40),
            ("<pong::Pong as tiltcade::Game>::draw", 5),
            ("pong::search", other_bytes),
        ];
        frames.map(|(name, bytes)| Symbol::new(name, bytes)).into()
    }

    #[test]
    fn the_larger_of_the_draw_chain_and_any_other_frame_is_added() {
        assert_eq!(estimate_stack_bytes(&create_frames(344)).unwrap(), 2445);
        assert_eq!(estimate_stack_bytes(&create_frames(900)).unwrap(), 3000);
    }

    #[test]
    fn a_missing_frame_is_an_error_unless_it_may_be_inlined() {
        let mut frames = create_frames(0);
        frames.retain(|frame| !frame.name.contains("Scene"));
        assert_eq!(list_missing_frames(&frames), ["`Scene::draw`"]);
        assert_eq!(estimate_stack_bytes(&frames).unwrap(), 2405);

        frames.retain(|frame| !frame.name.contains("Renderer"));
        let error = estimate_stack_bytes(&frames).unwrap_err().to_string();
        assert!(error.contains("none for `Renderer`"), "{error}");
    }
}
