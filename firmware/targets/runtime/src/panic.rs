//! Shows a panic's file and line on the screen. The message would cost kilobytes of formatting.

use core::panic::{Location, PanicInfo};
#[cfg(target_arch = "arm")]
use core::{
    arch::asm,
    sync::atomic::{AtomicUsize, Ordering},
};

use tiltcade_firmware::{Board, Clock, show_panic};

/// How long the panic screen is shown before a board with a power latch switches off.
const PANIC_SCREEN_TICKS: u32 = 60 * 60;

static mut REGISTERED_BOARD: Option<(*mut dyn Board, *mut dyn Clock)> = None;

/// The board and the clock are above this stack address, and the games below it.
#[cfg(target_arch = "arm")]
static STACK_MARK: AtomicUsize = AtomicUsize::new(0);

/// Registers the board on which a panic is shown.
///
/// # Safety
/// `board` and `clock` stay valid forever, and are used only by code that a panic stops.
pub(crate) unsafe fn register_board(board: *mut dyn Board, clock: *mut dyn Clock) {
    #[cfg(target_arch = "arm")]
    {
        let pointer;
        // SAFETY: it only reads a register.
        unsafe { asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
        STACK_MARK.store(pointer, Ordering::Relaxed);
    }
    // SAFETY: there is one thread, and only a panic reads this.
    unsafe { REGISTERED_BOARD = Some((board, clock)) };
}

// Inlined, this lets the optimiser see that the message is unused, which saves 1.6 KB.
#[inline(always)]
#[allow(unused_attributes, reason = "link-time optimisation does apply it")]
#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    #[cfg(target_arch = "arm")]
    reset_stack_and_halt(info.location());
    #[cfg(not(target_arch = "arm"))]
    show_panic_and_halt(info.location());
}

#[inline(never)]
extern "C" fn show_panic_and_halt(location: Option<&Location<'_>>) -> ! {
    // SAFETY: there is one thread. Taking the pointers makes a second panic halt at once.
    if let Some((board, clock)) = unsafe { (&raw mut REGISTERED_BOARD).replace(None) } {
        // SAFETY: the code that was using them never runs again.
        let (board, clock) = unsafe { (&mut *board, &mut *clock) };
        if let Some(location) = location {
            let screen = board.spec().screen;
            show_panic(board.panel(), screen, location.file(), location.line());
        }
        board.set_led(true);
        let start_tick = clock.ticks();
        while clock.ticks().wrapping_sub(start_tick) < PANIC_SCREEN_TICKS {
            clock.idle();
        }
        board.switch_off();
    }
    loop {
        core::hint::spin_loop();
    }
}

/// Calls `show_panic_and_halt` with the stack pointer reset to `STACK_MARK`. The watch has too
/// little stack to draw the panic screen on top of the frames that panicked.
#[cfg(target_arch = "arm")]
#[inline(never)]
fn reset_stack_and_halt(location: Option<&Location<'_>>) -> ! {
    match (STACK_MARK.load(Ordering::Relaxed), location) {
        (0, _) | (_, None) => show_panic_and_halt(location),
        // SAFETY: nothing returns to the frames below the mark, and `location` is in flash.
        (mark, Some(location)) => unsafe {
            asm!(
                "mov sp, {mark}",
                "b {halt}",
                mark = in(reg) mark,
                halt = sym show_panic_and_halt,
                in("r0") location,
                options(noreturn),
            )
        },
    }
}
