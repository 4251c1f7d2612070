//! The controller's SPI and parallel interfaces. Neither acknowledges, so neither reports errors.

use embedded_hal::{digital::OutputPin, spi::SpiDevice};
use tiltcade::{board::Patch, embedded_graphics::pixelcolor::IntoStorage};

use super::controller::Controller;
use crate::bus::ParallelBus;

const RDDID: u16 = 0x04;
const READ_ID4: u16 = 0xD3;

/// The pixels in one SPI transfer, which are buffered on the stack.
const BURST_PIXELS: usize = 256;

/// An interface to the controller.
pub trait Port {
    /// Sends a command and its parameters.
    fn command(&mut self, command: u8, parameters: &[u8]);

    /// Sends the pixels that follow a memory write command.
    fn write_pixels(&mut self, patch: Patch<'_>);
}

/// Four-wire SPI.
pub struct SpiPort<S, O> {
    /// The bus, in mode 0.
    pub spi: S,
    /// The D/C pin, which is low for a command.
    pub is_data: O,
}

impl<S: SpiDevice, O: OutputPin> Port for SpiPort<S, O> {
    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.is_data.set_low().ok();
        self.spi.write(&[command]).ok();
        self.is_data.set_high().ok();
        if !parameters.is_empty() {
            self.spi.write(parameters).ok();
        }
    }

    fn write_pixels(&mut self, patch: Patch<'_>) {
        let mut burst = [[0; 2]; BURST_PIXELS];
        let mut filled = 0;
        for row in patch.rows() {
            for pixel in row {
                if filled == BURST_PIXELS {
                    self.spi.write(burst.as_flattened()).ok();
                    filled = 0;
                }
                burst[filled] = pixel.into_storage().to_be_bytes();
                filled += 1;
            }
        }
        self.spi.write(burst[..filled].as_flattened()).ok();
    }
}

/// The 16-bit 8080 interface.
pub struct ParallelPort<B>(pub B);

impl<B: ParallelBus> ParallelPort<B> {
    /// Reads the ID registers, and returns the controller if it is a supported one.
    pub fn identify(&mut self) -> Option<Controller> {
        match (self.read_id(READ_ID4), self.read_id(RDDID)) {
            ([0x93, 0x41], _) => Some(Controller::Ili9341),
            (_, [0x85, 0x52]) => Some(Controller::St7789),
            _ => None,
        }
    }

    fn read_id(&mut self, command: u16) -> [u8; 2] {
        self.0.write_command(command);
        let [_dummy, _manufacturer, id @ ..] = [(); 4].map(|()| self.0.read_data() as u8);
        id
    }
}

impl<B: ParallelBus> Port for ParallelPort<B> {
    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.0.write_command(command.into());
        for &parameter in parameters {
            self.0.write_data(parameter.into());
        }
    }

    fn write_pixels(&mut self, patch: Patch<'_>) {
        for row in patch.rows() {
            for pixel in row {
                self.0.write_data(pixel.into_storage());
            }
        }
    }
}
