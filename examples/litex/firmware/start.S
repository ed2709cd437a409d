    .section .start, "ax"
    .global _start
_start:
    la sp, _stack
    la t0, trap
    csrw mtvec, t0
    la t0, _bss
    la t1, _bss_end
1:  sw zero, 0(t0)
    addi t0, t0, 4
    bltu t0, t1, 1b
    call main
