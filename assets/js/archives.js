// Fetches a part's archive and gives its files to MicroPython. Unpacking it in Python takes ten times as long,
// and could not begin until the interpreter had started.
const BLOCK = 512;
const decode = (bytes) => new TextDecoder().decode(bytes);
const field = (tar, from, length) => decode(tar.subarray(from, from + length)).split("\0")[0];

export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const unzipped = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unzipped.arrayBuffer());
}

export function unpack(tar, FS) {
  for (let at = 0; tar[at]; ) {
    const name = field(tar, at, 100);
    const size = parseInt(field(tar, at + 124, 12), 8);
    const content = tar.subarray(at + BLOCK, at + BLOCK + size);
    if (name.endsWith("/")) FS.mkdirTree(`/${name}`);
    else if (name.endsWith(".css")) document.head.appendChild(document.createElement("style")).append(decode(content));
    else FS.writeFile(`/${name}`, content);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}
