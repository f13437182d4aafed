/* SPDX-License-Identifier: BSD-2-Clause */
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
SECTIONS {
	. = 0x80000000;
	.text : { *(.text.start) *(.text .text.* .rodata .rodata.* .srodata.*) } :code
	. = ALIGN(4096);
	.data : { *(.data .data.* .sdata .sdata.* .sbss .bss) } :data
	/DISCARD/ : { *(.eh_frame) }
}
