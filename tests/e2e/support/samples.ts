/** A PDF whose Chinese text needs a character map, since it embeds no font. It also asks to run a script. */
export function chinesePdf(pages: number): string {
  const numbers = Array.from({ length: pages }, (_, index) => index + 1);
  const words = Buffer.from("季度报告", "utf16le").swap16().toString("hex");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert(1))>>>>",
    `<</Type/Pages/Count ${pages}/Kids[${numbers.map((page) => `${3 + 2 * page} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font" +
      "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>" +
      "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>",
    ...numbers.flatMap((page) => {
      const drawn = `BT /C 32 Tf 72 740 Td <${words}> Tj /L 18 Tf 0 -40 Td (Sheet ${page}) Tj ET${" ".repeat(9000)}`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents ${4 + 2 * page} 0 R/Resources<</Font<</L 3 0 R/C 4 0 R>>>>>>`,
        `<</Length ${drawn.length}>>stream\n${drawn}\nendstream`,
      ];
    }),
  ];
  let [pdf, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${pdf}${table}trailer<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF`;
}

export function silentWav(seconds: number): Buffer {
  const wav = Buffer.alloc(44 + seconds * 32_000);
  wav.write("RIFF....WAVEfmt ");
  wav.writeUInt32LE(wav.length - 8, 4);
  // 16-bit mono PCM at 16 kHz.
  wav.write("1000000001000100803e0000007d000002001000", 16, "hex");
  wav.write("data", 36);
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav;
}

export const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="120" onload="top.ran = true">
  <script>top.ran = true</script><rect x="20" y="20" width="200" height="80" rx="8" fill="teal"/></svg>`;
