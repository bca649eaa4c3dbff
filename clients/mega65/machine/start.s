; From BASIC's RUN to main(). Takes the machine over from whichever ROM loaded us: only a reset gives it back.
        .import _main, zerobss, c_stack_top, __HIGH_BSS_RUN__, __HIGH_BSS_SIZE__, pushax, _bzero
        .export _reset_machine
        .importzp sp
        .export __STARTUP__ : absolute = 1

        .segment "LOADADDR"
        .word $2001

        .segment "BASIC"
        .word last_line, 10
        .byte $fe, $02, "0:", $9e, "8209", 0    ; 10 BANK 0:SYS 8209
last_line:
        .word 0
        .assert * = 8209, error, "the SYS misses the entry"
        jmp start

        .code
start:  sei
        .assert start < $8000, lderror, "a ROM may still hide the start"
        cld
        .setcpu "4510"
        see                     ; A 6502's stack, and its zero page, wherever the ROM had them.
        ldy #$01
        tys
        ldx #$ff
        txs
        lda #0
        tab

        tay                     ; Clear the memory map: first its megabytes, then its offsets.
        ldx #$0f
        ldz #$0f
        map
        tax
        taz
        map

        lda #$2f                ; RAM everywhere, but for I/O.
        sta $00
        lda #$35
        sta $01
        lda #$47                ; Unlock the MEGA65's registers.
        sta $d02f
        lda #$53
        sta $d02f
        lda #$04                ; No C65 ROMs, and the palette from RAM.
        sta $d030
        lda #65                 ; 40 MHz.
        sta $00

        lda #<ignore            ; RESTORE raises an NMI, which cannot be masked.
        ldx #>ignore
        sta $fffa
        stx $fffb
        sta $fffe
        stx $ffff
        eom
        .setcpu "6502"

        lda #<c_stack_top
        ldx #>c_stack_top
        sta sp
        stx sp+1
        jsr zerobss
        lda #<__HIGH_BSS_RUN__
        ldx #>__HIGH_BSS_RUN__
        jsr pushax
        lda #<__HIGH_BSS_SIZE__
        ldx #>__HIGH_BSS_SIZE__
        jsr _bzero
        jmp _main

ignore: rti

_reset_machine:
        lda #$7e                ; Ask the hypervisor for a warm boot. A trap must be followed by a spare instruction.
        sta $d640
        clv
        jmp _reset_machine
