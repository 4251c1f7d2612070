//! B3.3: the system timer. Its value is computed from the cycle count on demand.

use super::system_bus::RegisterWrite;

const SYST_CSR: u32 = 0xe000_e010;
const SYST_RVR: u32 = 0xe000_e014;
const SYST_CVR: u32 = 0xe000_e018;

const ENABLE: u32 = 1;
const TICKINT: u32 = 1 << 1;
const CLKSOURCE: u32 = 1 << 2;
const COUNTFLAG: u32 = 1 << 16;
/// SYST_CALIB with SKEW set and TENMS 0: the calibration value is unknown.
const CALIBRATION: u32 = 1 << 30;

#[derive(Clone)]
pub struct SysTick {
    csr: u32,
    reload: u32,
    current: u32,
    /// The cycle in which the counter held `current`.
    cycle: u64,
    reference_divider: u32,
}

impl SysTick {
    pub fn new(reference_divider: u32) -> Self {
        Self {
            csr: 0,
            reload: 0,
            current: 0,
            cycle: 0,
            reference_divider: reference_divider.max(1),
        }
    }

    fn get_divider(&self) -> u64 {
        if self.csr & CLKSOURCE != 0 { 1 } else { self.reference_divider.into() }
    }

    /// The clock ticks until the counter next goes from 1 to 0, if it ever does.
    fn count_ticks_to_zero(&self) -> Option<u64> {
        match (self.current, self.reload) {
            _ if self.csr & ENABLE == 0 => None,
            (0, 0) => None,
            (0, reload) => Some(u64::from(reload) + 1),
            (current, _) => Some(current.into()),
        }
    }

    /// Advances the counter to `cycle`, and returns whether it requested the SysTick exception.
    pub fn advance(&mut self, cycle: u64) -> bool {
        let start = std::mem::replace(&mut self.cycle, cycle);
        let Some(ticks_to_zero) = self.count_ticks_to_zero() else { return false };
        let tick_count = (cycle / self.get_divider()).saturating_sub(start / self.get_divider());
        let Some(excess) = tick_count.checked_sub(ticks_to_zero) else {
            if tick_count > 0 {
                self.current = (ticks_to_zero - tick_count) as u32;
            }
            return false;
        };
        let period = u64::from(self.reload) + 1;
        self.current = ((period - excess % period) % period) as u32;
        self.csr |= COUNTFLAG;
        self.csr & TICKINT != 0
    }

    pub fn next_interrupt_cycle(&self) -> u64 {
        let ticks = self.count_ticks_to_zero().filter(|_| self.csr & TICKINT != 0);
        ticks.map_or(u64::MAX, |ticks| {
            (self.cycle / self.get_divider() + ticks) * self.get_divider()
        })
    }

    pub fn read(&mut self, address: u32) -> u32 {
        match address {
            SYST_CSR => {
                let value = self.csr;
                self.csr &= !COUNTFLAG;
                value
            }
            SYST_RVR => self.reload,
            SYST_CVR => self.current,
            _ => CALIBRATION,
        }
    }

    pub fn write(&mut self, address: u32, write: RegisterWrite) {
        match address {
            SYST_CSR => self.csr = write.merge(self.csr, ENABLE | TICKINT | CLKSOURCE),
            SYST_RVR => self.reload = write.merge(self.reload, 0x00ff_ffff),
            SYST_CVR => {
                self.current = 0;
                self.csr &= !COUNTFLAG;
            }
            _ => {}
        }
    }
}
