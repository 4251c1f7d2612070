/* Replaces the HAL's layout, which is that of revision 3. On revision 1.x the ROM keeps its data
   below 0x4FF40000, and the L2 cache takes up to 256 KB below 0x4FFC0000 (ESP-IDF, memory.ld.in). */
MEMORY
{
    RAM : ORIGIN = 0x4FF40000, LENGTH = 256K
    /* The image's header takes the first 0x20 bytes. */
    ROM : ORIGIN = 0x40000020, LENGTH = 4M - 0x20
    RTC_FAST : ORIGIN = 0x50108000, LENGTH = 32K
}

/* Overrides the ROM address that esp-rom-sys assigns. The reason is in tab5/src/rev1.rs. */
Cache_Invalidate_All = invalidate_psram_cache;
