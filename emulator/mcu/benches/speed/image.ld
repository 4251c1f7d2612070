/* The workloads as a flat image that starts with `run_workload`. They use only the stack. */
ENTRY(run_workload)
SECTIONS {
  .text 0x08000000 : { KEEP(*(.entry)) *(.text .text.*) *(.rodata .rodata.* .srodata .srodata.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .eh_frame) }
}
