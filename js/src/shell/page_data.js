// The data that screens/page.py packs into an exported page.

/** @returns {Promise<{data: *, digest: string}>} The digest changes whenever the data does. */
export async function pageData() {
  const element = document.getElementById("steps");
  const bytes = Uint8Array.from(atob(element?.textContent ?? ""), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return { data: await new Response(unpacked).json(), digest: element?.dataset.digest ?? "" };
}
