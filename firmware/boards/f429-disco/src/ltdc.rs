//! Scans one RGB565 frame out of the internal SRAM (RM0090 16.4).

use core::ops::Range;

use static_cell::ConstStaticCell;
use tiltcade_firmware::bus::FrameMemory;
use tiltcade_firmware::spec::{F429_DISCO, Link, Scan, VideoTiming};
use tiltcade_stm32::pac::ltdc::vals::{Imr, Pf};
use tiltcade_stm32::pac::rcc::vals::{Plln, Pllr, Pllsaidivr};
use tiltcade_stm32::pac::{LTDC, RCC};
use tiltcade_stm32::{Mode, wait_until};

use crate::pins;

const TIMING: VideoTiming = match F429_DISCO.link {
    Link::Ltdc(timing) => timing,
    _ => panic!("F429_DISCO.link must be Link::Ltdc"),
};
const PIXEL_COUNT: usize = TIMING.horizontal.active as usize * TIMING.vertical.active as usize;
const ROW_BYTES: u16 = 2 * TIMING.horizontal.active;

#[repr(align(4))]
pub struct Frame([u16; PIXEL_COUNT]);

impl FrameMemory for &'static mut Frame {
    fn span(&mut self, pixels: Range<usize>) -> &mut [u16] {
        &mut self.0[pixels]
    }
}

/// The last position of the sync pulse, the back porch, the active area and the front porch.
const fn compute_end_positions(scan: Scan) -> [u16; 4] {
    let back = scan.sync + scan.back - 1;
    [scan.sync - 1, back, back + scan.active, back + scan.active + scan.front]
}

pub fn start() -> &'static mut Frame {
    static FRAME: ConstStaticCell<Frame> = ConstStaticCell::new(Frame([0; PIXEL_COUNT]));
    let frame = FRAME.take();

    RCC.apb2enr().modify(|w| w.set_ltdcen(true));
    start_pixel_clock();
    for (pin, function) in pins::LTDC {
        pin.configure(Mode::Peripheral(function));
    }

    // These four registers hold the column in their upper half and the row in their lower.
    let (columns, rows) =
        (compute_end_positions(TIMING.horizontal), compute_end_positions(TIMING.vertical));
    let end = |part: usize| u32::from(columns[part]) << 16 | u32::from(rows[part]);
    LTDC.sscr().write(|w| w.0 = end(0));
    LTDC.bpcr().write(|w| w.0 = end(1));
    LTDC.awcr().write(|w| w.0 = end(2));
    LTDC.twcr().write(|w| w.0 = end(3));

    let layer = LTDC.layer(0);
    layer.whpcr().write(|w| {
        w.set_whstpos(columns[1] + 1);
        w.set_whsppos(columns[2]);
    });
    layer.wvpcr().write(|w| {
        w.set_wvstpos(rows[1] + 1);
        w.set_wvsppos(rows[2]);
    });
    layer.pfcr().write(|w| w.set_pf(Pf::RGB565));
    layer.cfbar().write(|w| w.set_cfbadd(frame.0.as_mut_ptr() as u32));
    layer.cfblr().write(|w| {
        w.set_cfbp(ROW_BYTES);
        w.set_cfbll(ROW_BYTES + 3);
    });
    layer.cfblnr().write(|w| w.set_cfblnbr(TIMING.vertical.active));
    layer.cr().write(|w| w.set_len(true));
    LTDC.srcr().write(|w| w.set_imr(Imr::RELOAD));
    // After a reset the layer is opaque and every signal is active low, as the panel needs.
    LTDC.gcr().modify(|w| w.set_ltdcen(true));
    frame
}

/// The pixel clock is the PLL's 1 MHz input times `FACTOR`, divided by 4 and by 8.
fn start_pixel_clock() {
    const FACTOR: u32 = TIMING.pixel_hz * 4 * 8 / 1_000_000;
    RCC.pllsaicfgr().modify(|w| {
        w.set_plln(Plln::from_bits(FACTOR as u16));
        w.set_pllr(Pllr::DIV4);
    });
    RCC.dckcfgr().modify(|w| w.set_pllsaidivr(Pllsaidivr::DIV8));
    RCC.cr().modify(|w| w.set_pllsaion(true));
    wait_until(|| RCC.cr().read().pllsairdy());
}
