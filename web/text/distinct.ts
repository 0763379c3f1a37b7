/** What a name looks like, without the differences that a reader would miss. */
export function likeness(name: string) {
  return name
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .toLowerCase();
}

/** The same names, with a number after each that looks like an earlier one. */
export function tellApart(names: string[]) {
  const original = new Set(names.map(likeness));
  const used = new Set();
  return names.map((name) => {
    let shown = name;
    for (let n = 2; used.has(likeness(shown)) || (shown !== name && original.has(likeness(shown))); n++) {
      shown = `${name} (${n})`;
    }
    used.add(likeness(shown));
    return shown;
  });
}
