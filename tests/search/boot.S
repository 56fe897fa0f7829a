/* A boot sector that runs `main` on a PC with no system, for Bochs, which has loaded the program at its
 * address. Bochs prints what is written to port 0xe9, and quits when "Shutdown" is written to port 0x8900. */
#define PAGE_TABLES 0x10000
#define STACK 0x800000

    .section .boot, "ax"
    .code16
    .globl _start
_start:
    cli
    mov $PAGE_TABLES >> 4, %ax
    mov %ax, %es
    movl $PAGE_TABLES + 0x1003, %es:0
    movl $PAGE_TABLES + 0x2003, %es:0x1000
    .irp page, 0, 1, 2, 3           /* of 2 MB, each at its own address */
    movl $\page << 21 | 0x83, %es:0x2000 + 8 * \page
    .endr
    mov $PAGE_TABLES, %eax
    mov %eax, %cr3
    mov $0x40620, %eax              /* PAE, SSE and XSAVE */
    mov %eax, %cr4
    mov $0xc0000080, %ecx           /* long mode */
    rdmsr
    or $0x100, %eax
    wrmsr
    lgdt %cs:descriptors
    mov $0x80000013, %eax           /* paging and protection */
    mov %eax, %cr0
    ljmp $8, $long_mode

    .code64
long_mode:
    mov $STACK, %esp
    xor %ecx, %ecx
    xor %edx, %edx
    mov $0xe7, %eax                 /* the registers of SSE, AVX and AVX-512 */
    xsetbv
    call __cpu_indicator_init       /* for __builtin_cpu_supports */
    call main
    mov $shutdown, %esi
    mov $8, %ecx
    mov $0x8900, %dx
    rep outsb

    .globl putchar
putchar:
    mov %edi, %eax
    out %al, $0xe9
    ret

shutdown:
    .ascii "Shutdown"
descriptors:                        /* the first is never used, so it holds the table's size and address */
    .word 15
    .long descriptors
    .word 0
    .quad 0x209a0000000000          /* 64-bit code */
    .org 510
    .word 0xaa55

    .section .note.GNU-stack, "", @progbits
