/* `tiltcade build` fills in the size of the RAM. It checks the size of the program itself, so that
   an oversized program still links and can be measured. */
MEMORY
{
    FLASH : ORIGIN = 0x08000000, LENGTH = 128M
    RAM : ORIGIN = 0x20000000, LENGTH = RAM_BYTES
}
