//! Compares the bytes sent to an SPI panel with two baselines: dirty rectangles, and whole frames.

use std::collections::HashSet;

use anyhow::Result;
use tiltcade::games::Flappy;
use tiltcade::render::list_calls;
use tiltcade::{Game, Info, Rect};
use tiltcade_firmware::spec::Spec;

use super::benchmark::Benchmark;
use super::row::Row;

/// The bytes that set an address window: three commands, and four 16-bit coordinates.
const WINDOW_BYTES: i32 = 11;

pub fn measure_against_baselines(
    benchmark: Benchmark,
    game: &'static Info,
    board: &'static Spec,
) -> Result<[Row; 2]> {
    let (mut previous_calls, mut dirty_bytes) = (HashSet::new(), 0.0);
    let session = benchmark.run_bot(game, board, |session| {
        if session.figures().is_dropped {
            return;
        }
        let calls: HashSet<_> = list_calls(session.program(), board.screen).collect();
        let mut dirty: Vec<_> =
            calls.symmetric_difference(&previous_calls).map(|call| call.0).collect();
        // A tile can change while its call does not. The baseline gets the renderer's patch for it.
        let is_uncovered = |patch: &&Rect| !dirty.iter().any(|rect| rect.overlaps(**patch));
        let patches: Vec<_> = session.figures().patches.iter().filter(is_uncovered).collect();
        dirty.extend(patches);
        dirty_bytes +=
            f64::from(merge_rects(dirty).into_iter().map(count_transfer_bytes).sum::<i32>());
        previous_calls = calls;
    })?;

    let bytes_per_frame = session.totals().bus_bytes as f64 / f64::from(benchmark.ticks);
    let create_row = |baseline_name, baseline: f64, target_ratio: f64| Row {
        name: format!("bytes beside {baseline_name}: {} on {}", game.name, board.name),
        ours: bytes_per_frame,
        baseline,
        baseline_name,
        unit: "bytes/frame",
        target: baseline * target_ratio,
    };
    // Flappy's flat colours change few pixels when they scroll, so its target is stricter.
    let target_ratio = if game.name == Flappy::INFO.name { 0.5 } else { 1.0 };
    Ok([
        create_row("dirty rectangles", dirty_bytes / f64::from(benchmark.ticks), target_ratio),
        create_row("whole frames", count_transfer_bytes(board.screen.area()).into(), 0.5),
    ])
}

/// Repeatedly merges two rectangles whose union takes no more bytes than both.
pub fn merge_rects(mut dirty: Vec<Rect>) -> Vec<Rect> {
    // The result depends on the order, and `dirty` comes from a hash set.
    dirty.sort_by_key(|rect| (rect.y, rect.x, rect.width, rect.height));
    let mut merged: Vec<Rect> = Vec::new();
    while let Some(rect) = dirty.pop() {
        let is_cheaper_merged = |&other: &Rect| {
            count_transfer_bytes(rect.union(other))
                <= count_transfer_bytes(rect) + count_transfer_bytes(other)
        };
        match merged.iter().position(is_cheaper_merged) {
            Some(index) => dirty.push(rect.union(merged.swap_remove(index))),
            None => merged.push(rect),
        }
    }
    merged
}

fn count_transfer_bytes(rect: Rect) -> i32 {
    WINDOW_BYTES + 2 * rect.width * rect.height
}
