/* Like firmware/targets/stm32/memory.x, but the stack is in the core-coupled memory, since the
   frame takes most of the SRAM. */
MEMORY
{
    FLASH : ORIGIN = 0x08000000, LENGTH = 128M
    RAM : ORIGIN = 0x20000000, LENGTH = RAM_BYTES - 64K
    CCM : ORIGIN = 0x10000000, LENGTH = 64K
}
_stack_start = ORIGIN(CCM) + LENGTH(CCM);
_stack_end = ORIGIN(CCM);
