//! The MIPI DSI link, and the frame in PSRAM that it scans out.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};

use esp_hal::clock::ll::{MipiDsiPhyPllRefclkConfig, MipiDsiPhyPllRefclkSclk};
use esp_hal::mipi_dsi::dpi::{ColorFormat, DpiClockSource, DpiConfig, DsiDpi, FrameTiming};
use esp_hal::mipi_dsi::{Config, DataLanes, MipiDsi};
use esp_hal::peripherals::{MIPI_DSI, VDMA, VDMA_CH0};
use esp_hal::psram::Psram;
use tiltcade::board::{MAX_RECORD_LEN, Store};
use tiltcade_firmware::bus::{DsiHost, FrameMemory};
use tiltcade_firmware::spec::VideoTiming;

use crate::revision::PHY_REFERENCE_DIVIDER;

const VIRTUAL_CHANNEL: u8 = 0;

/// While this is false, the DMA's clock may be off.
static IS_VIDEO_STARTED: AtomicBool = AtomicBool::new(false);

pub struct Host {
    peripherals: Option<(MIPI_DSI<'static>, VDMA_CH0<'static>)>,
    link: Option<MipiDsi<'static>>,
    psram: Psram,
}

impl Host {
    pub fn new(dsi: MIPI_DSI<'static>, dma: VDMA_CH0<'static>, psram: Psram) -> Self {
        Self { peripherals: Some((dsi, dma)), link: None, psram }
    }
}

impl DsiHost for Host {
    type Memory = Frame;

    fn open(&mut self, lane_mbps: u32) {
        let (dsi, dma) = self.peripherals.take().expect("open is called once");
        let reference = MipiDsiPhyPllRefclkConfig::new(
            MipiDsiPhyPllRefclkSclk::Xtal,
            PHY_REFERENCE_DIVIDER - 1,
        );
        let config = Config::default()
            .with_num_data_lanes(DataLanes::_2)
            .with_lane_bit_rate_mbps(lane_mbps as f32)
            .with_phy_pll_refclk(reference);
        self.link = Some(MipiDsi::new(dsi, dma, config).expect("the lane rate is in range"));
    }

    fn command(&mut self, command: u8, parameters: &[u8]) {
        let mut commands = self.link.as_mut().expect("open has been called").dbi(VIRTUAL_CHANNEL);
        commands.write_cmd(command, parameters).expect("the parameters fit in one packet");
    }

    fn start_video(self, timing: &VideoTiming) -> Frame {
        let VideoTiming { pixel_hz, horizontal, vertical } = *timing;
        let config = DpiConfig {
            virtual_channel: VIRTUAL_CHANNEL,
            pixel_clock_mhz: pixel_hz as f32 / 1e6,
            dpi_clk_src: DpiClockSource::PllF240m,
            in_color_format: ColorFormat::Rgb565,
            out_color_format: ColorFormat::Rgb565,
            timing: FrameTiming {
                h_active: horizontal.active.into(),
                hsw: horizontal.sync.into(),
                hbp: horizontal.back.into(),
                hfp: horizontal.front.into(),
                v_active: vertical.active.into(),
                vsw: vertical.sync.into(),
                vbp: vertical.back.into(),
                vfp: vertical.front.into(),
            },
        };
        let (start, psram_bytes) = self.psram.raw_parts();
        let frame_bytes = 2 * usize::from(horizontal.active) * usize::from(vertical.active);
        assert!(frame_bytes <= psram_bytes, "the PSRAM did not start");
        // SAFETY: this much is mapped, and nothing else uses the PSRAM.
        let memory = unsafe {
            start.write_bytes(0, frame_bytes);
            core::slice::from_raw_parts_mut(start, frame_bytes)
        };
        let link = self.link.expect("open has been called");
        let video = link.dpi(config, &[memory]).expect("the timing is valid");
        IS_VIDEO_STARTED.store(true, Ordering::Relaxed);
        Frame(video)
    }
}

/// The single frame buffer, which is written during scan-out.
pub struct Frame(DsiDpi<'static>);

impl FrameMemory for Frame {
    fn span(&mut self, pixels: Range<usize>) -> &mut [u16] {
        &mut bytemuck::cast_slice_mut(self.0.framebuffer_mut())[pixels]
    }

    fn publish(&mut self, _pixels: Range<usize>) {
        self.0.commit();
    }
}

/// A store that resumes video after every call that may erase. A load may erase too, to
/// repair what a power cut or other firmware left.
///
/// An interrupt queues each frame for the DMA, and a flash erase masks interrupts for longer than
/// the two frames that are queued. The DMA then pauses until it gets a resume request.
pub struct VideoResumingStore<S>(pub S);

impl<S: Store> Store for VideoResumingStore<S> {
    fn load(&mut self, key: u32, buffer: &mut [u8; MAX_RECORD_LEN]) -> Option<usize> {
        let len = self.0.load(key, buffer);
        resume_video();
        len
    }

    fn save(&mut self, key: u32, value: &[u8], may_erase: bool) -> bool {
        let is_saved = self.0.save(key, value, may_erase);
        resume_video();
        is_saved
    }

    fn erase_all(&mut self) {
        self.0.erase_all();
        resume_video();
    }
}

fn resume_video() {
    if IS_VIDEO_STARTED.load(Ordering::Relaxed) {
        VDMA::regs().ch(0).blk_tfr_resumereq0().write(|w| w.ch1_blk_tfr_resumereq().set_bit());
    }
}
