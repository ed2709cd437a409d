// The byte and column functions of FIPS-197. Byte 0 is the most significant, as in the standard.
package fips197;

  // Table 4: SBOX()
  localparam logic [0:255][7:0] SBOX = {
    128'h63_7c_77_7b_f2_6b_6f_c5_30_01_67_2b_fe_d7_ab_76,
    128'hca_82_c9_7d_fa_59_47_f0_ad_d4_a2_af_9c_a4_72_c0,
    128'hb7_fd_93_26_36_3f_f7_cc_34_a5_e5_f1_71_d8_31_15,
    128'h04_c7_23_c3_18_96_05_9a_07_12_80_e2_eb_27_b2_75,
    128'h09_83_2c_1a_1b_6e_5a_a0_52_3b_d6_b3_29_e3_2f_84,
    128'h53_d1_00_ed_20_fc_b1_5b_6a_cb_be_39_4a_4c_58_cf,
    128'hd0_ef_aa_fb_43_4d_33_85_45_f9_02_7f_50_3c_9f_a8,
    128'h51_a3_40_8f_92_9d_38_f5_bc_b6_da_21_10_ff_f3_d2,
    128'hcd_0c_13_ec_5f_97_44_17_c4_a7_7e_3d_64_5d_19_73,
    128'h60_81_4f_dc_22_2a_90_88_46_ee_b8_14_de_5e_0b_db,
    128'he0_32_3a_0a_49_06_24_5c_c2_d3_ac_62_91_95_e4_79,
    128'he7_c8_37_6d_8d_d5_4e_a9_6c_56_f4_ea_65_7a_ae_08,
    128'hba_78_25_2e_1c_a6_b4_c6_e8_dd_74_1f_4b_bd_8b_8a,
    128'h70_3e_b5_66_48_03_f6_0e_61_35_57_b9_86_c1_1d_9e,
    128'he1_f8_98_11_69_d9_8e_94_9b_1e_87_e9_ce_55_28_df,
    128'h8c_a1_89_0d_bf_e6_42_68_41_99_2d_0f_b0_54_bb_16
  };

  // Table 6: INVSBOX()
  localparam logic [0:255][7:0] INVSBOX = {
    128'h52_09_6a_d5_30_36_a5_38_bf_40_a3_9e_81_f3_d7_fb,
    128'h7c_e3_39_82_9b_2f_ff_87_34_8e_43_44_c4_de_e9_cb,
    128'h54_7b_94_32_a6_c2_23_3d_ee_4c_95_0b_42_fa_c3_4e,
    128'h08_2e_a1_66_28_d9_24_b2_76_5b_a2_49_6d_8b_d1_25,
    128'h72_f8_f6_64_86_68_98_16_d4_a4_5c_cc_5d_65_b6_92,
    128'h6c_70_48_50_fd_ed_b9_da_5e_15_46_57_a7_8d_9d_84,
    128'h90_d8_ab_00_8c_bc_d3_0a_f7_e4_58_05_b8_b3_45_06,
    128'hd0_2c_1e_8f_ca_3f_0f_02_c1_af_bd_03_01_13_8a_6b,
    128'h3a_91_11_41_4f_67_dc_ea_97_f2_cf_ce_f0_b4_e6_73,
    128'h96_ac_74_22_e7_ad_35_85_e2_f9_37_e8_1c_75_df_6e,
    128'h47_f1_1a_71_1d_29_c5_89_6f_b7_62_0e_aa_18_be_1b,
    128'hfc_56_3e_4b_c6_d2_79_20_9a_db_c0_fe_78_cd_5a_f4,
    128'h1f_dd_a8_33_88_07_c7_31_b1_12_10_59_27_80_ec_5f,
    128'h60_51_7f_a9_19_b5_4a_0d_2d_e5_7a_9f_93_c9_9c_ef,
    128'ha0_e0_3b_4d_ae_2a_f5_b0_c8_eb_bb_3c_83_53_99_61,
    128'h17_2b_04_7e_ba_77_d6_26_e1_69_14_63_55_21_0c_7d
  };

  // Section 4.2
  function automatic logic [7:0] xtimes(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (8'h1b & {8{b[7]}});
  endfunction

  // Section 4.2, for the factors below 16 that the cipher uses
  function automatic logic [7:0] times(logic [3:0] factor, logic [7:0] b);
    return (factor[0] ? b : 8'h00)
         ^ (factor[1] ? xtimes(b) : 8'h00)
         ^ (factor[2] ? xtimes(xtimes(b)) : 8'h00)
         ^ (factor[3] ? xtimes(xtimes(xtimes(b))) : 8'h00);
  endfunction

  // Section 4.3: a column times the circulant matrix whose first row is `row`
  function automatic logic [31:0] circulant(logic [0:3][3:0] row, logic [0:3][7:0] s);
    logic [0:3][7:0] d;
    for (int r = 0; r < 4; r++)
      d[r] = times(row[0], s[r]) ^ times(row[1], s[(r + 1) % 4])
           ^ times(row[2], s[(r + 2) % 4]) ^ times(row[3], s[(r + 3) % 4]);
    return d;
  endfunction

  // Sections 5.1.3 and 5.3.3
  function automatic logic [31:0] mix_column(logic [31:0] s);
    return circulant(16'h2311, s);
  endfunction

  function automatic logic [31:0] inv_mix_column(logic [31:0] s);
    return circulant(16'hebd9, s);
  endfunction

  // Sections 5.1.2 and 5.3.1: the byte that (Inv)ShiftRows moves to place i, in a state of nb
  // columns. Rijndael moves the last two rows of an eight-column state one column further.
  function automatic int shift_source(bit inverse, int nb, int i);
    int row = i % 4;
    int offset = nb == 8 && row >= 2 ? row + 1 : row;
    return row + 4 * ((i / 4 + (inverse ? nb - offset : offset)) % nb);
  endfunction

  // Table 5: the first byte of Rcon[j]
  function automatic logic [7:0] rcon(int j);
    logic [7:0] value = 8'h01;
    for (int i = 1; i < j; i++) value = xtimes(value);
    return value;
  endfunction

  // Table 3, and Rijndael's rule for wider blocks: Nr
  function automatic int rounds(int key_bits, int block_bits);
    return 6 + (key_bits > block_bits ? key_bits : block_bits) / 32;
  endfunction

endpackage
