//! Panels that are scanned out of the microcontroller's memory.

use std::{ops::Range, rc::Rc};

use tiltcade::Rect;
use tiltcade_firmware::{
    bus::{DsiHost, FrameMemory},
    spec::VideoTiming,
};

use super::Shared;
use crate::chips::{DsiPanel, SharedPanelMemory, SimulationContext};

/// Frame memory behind a write-back cache: a write reaches the panel only when it is published.
pub struct CachedFrameMemory {
    context: Rc<SimulationContext>,
    panel_memory: SharedPanelMemory,
    pixels: Vec<u16>,
    unpublished: Vec<Range<usize>>,
}

impl CachedFrameMemory {
    /// Creates black frame memory of the size of `panel_memory`.
    pub fn new(context: &Rc<SimulationContext>, panel_memory: &SharedPanelMemory) -> Self {
        let size = panel_memory.borrow().memory_size();
        panel_memory.borrow_mut().memory_mut(Rect::new(0, 0, size.x, size.y)).fill(0);
        let pixels = vec![0; (size.x * size.y) as usize];
        Self {
            context: context.clone(),
            panel_memory: panel_memory.clone(),
            pixels,
            unpublished: Vec::new(),
        }
    }
}

impl FrameMemory for CachedFrameMemory {
    fn span(&mut self, pixels: Range<usize>) -> &mut [u16] {
        self.unpublished.push(pixels.clone());
        &mut self.pixels[pixels]
    }

    fn publish(&mut self, published: Range<usize>) {
        let mut panel_memory = self.panel_memory.borrow_mut();
        let width = panel_memory.memory_size().x;
        let is_published = |span: &mut Range<usize>| {
            published.start <= span.start && span.start < span.end && span.end <= published.end
        };
        let mut len = 0;
        for span in self.unpublished.extract_if(.., is_published) {
            let (start, end) = (span.start as i32, span.end as i32);
            let (top, bottom) = (start / width, (end - 1) / width);
            let area = if top == bottom {
                Rect::new(start % width, top, end - start, 1)
            } else {
                Rect::new(0, top, width, bottom - top + 1)
            };
            len += span.len() as u64;
            panel_memory.memory_mut(area)[span.clone()].copy_from_slice(&self.pixels[span]);
        }
        self.context.update_counters(|counters| counters.panel_bytes += 2 * len);
    }
}

/// A DSI host with its panel.
pub struct Dsi {
    context: Rc<SimulationContext>,
    panel_memory: SharedPanelMemory,
    panel: Shared<DsiPanel>,
    lane_mbps: Option<u32>,
}

impl Dsi {
    /// A host whose link is still down.
    pub fn new(
        context: &Rc<SimulationContext>,
        panel_memory: &SharedPanelMemory,
        panel: Shared<DsiPanel>,
    ) -> Self {
        Self {
            context: context.clone(),
            panel_memory: panel_memory.clone(),
            panel,
            lane_mbps: None,
        }
    }
}

impl DsiHost for Dsi {
    type Memory = CachedFrameMemory;

    fn open(&mut self, lane_mbps: u32) {
        self.lane_mbps = Some(lane_mbps);
    }

    fn command(&mut self, command: u8, parameters: &[u8]) {
        if self.lane_mbps.is_some() {
            self.context
                .update_counters(|counters| counters.panel_bytes += 1 + parameters.len() as u64);
            self.panel.borrow_mut().command(command, parameters);
        }
    }

    fn start_video(self, timing: &VideoTiming) -> CachedFrameMemory {
        self.panel.borrow_mut().start_video(timing, self.lane_mbps.unwrap_or(0));
        CachedFrameMemory::new(&self.context, &self.panel_memory)
    }
}
