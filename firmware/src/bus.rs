//! Traits for the buses that embedded-hal does not cover.

use core::ops::Range;

use crate::spec::VideoTiming;

/// A 16-bit parallel bus to a panel, such as the STM32's FSMC.
pub trait ParallelBus {
    /// Writes a word with the register select line low.
    fn write_command(&mut self, command: u16);

    /// Writes a word with the register select line high.
    fn write_data(&mut self, word: u16);

    /// Reads a word with the register select line high.
    fn read_data(&mut self) -> u16;
}

/// Memory that is scanned out to a panel: RGB565 pixels, in the panel's native row order.
pub trait FrameMemory {
    /// Returns the memory of `pixels`, all of which the caller overwrites.
    fn span(&mut self, pixels: Range<usize>) -> &mut [u16];

    /// Ends a frame whose writes were all within `pixels`. Cached memory is written back now.
    fn publish(&mut self, _pixels: Range<usize>) {}
}

/// A MIPI DSI host with two lanes. Its methods are called in declaration order.
pub trait DsiHost {
    /// The memory that it scans out.
    type Memory: FrameMemory;

    /// Powers the link up, ready for commands.
    fn open(&mut self, lane_mbps: u32);

    /// Sends one DCS command.
    fn command(&mut self, command: u8, parameters: &[u8]);

    /// Starts to scan out black RGB565 memory.
    fn start_video(self, timing: &VideoTiming) -> Self::Memory;
}
