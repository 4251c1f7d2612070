//! The root of the image that `main.rs` compiles for each target.
#![no_std]
#![no_main]

mod workloads;

#[unsafe(no_mangle)]
#[unsafe(link_section = ".entry")]
extern "C" fn run_workload(index: usize) -> u32 {
    workloads::WORKLOADS[index].1()
}

#[panic_handler]
fn handle_panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
