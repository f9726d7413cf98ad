// The page that links a pasted post, with the scanner of embed.js.
"use strict";
{
  const { post, form, base, linked, copy, state } = document.getElementById("linker").elements;
  const escaped = (text) => text.replace(/[^\w !#%'()+,./:;=?-]/gu, (sign) => `&#${sign.codePointAt(0)};`);
  const WRITERS = {
    bbcode: (text, url) => `[url=${url}]${text}[/url]`,
    markdown: (text, url, title) => `[${text}](${url} "${escaped(title)}")`,
    html: (text, url, title) => `<a href="${url}" title="${escaped(title)}">${text}</a>`,
  };
  // Code, links and tags of any of the formats.
  const MARKUP = new RegExp(
    [
      /\[(url|code|img|noparse)\b[^]{0,5000}?\[\/\1\]/,
      /<(a|code|pre)\b[^]{0,5000}?<\/\2>/,
      /```[^]{0,5000}?```|`[^`\n]{1,500}`/,
      /\[[^[\]]{0,500}\]\([^()\s]*(?: "[^"]*")?\)/,
      /<\/?[a-z][^<>]*>|\[[a-z]+=[^[\]]*\]/,
    ]
      .map((each) => each.source)
      .join("|"),
    "gi",
  );

  async function update() {
    const scan = await aslRef.scanner();
    const text = post.value;
    if (!/^https?:\/\/\S/i.test(base.value)) {
      linked.value = "";
      state.value = "Give the address at which this site is hosted.";
      return;
    }
    const root = base.value.trim().replace(/\/?$/, "/").replace(/[\s"<>()[\]]/g, escape);
    const found = scan(text.replace(MARKUP, (markup) => "\ufffc".repeat(markup.length)));
    const links = found.filter(({ address, start }) => address && text[start - 1] !== "!");
    const pieces = links.map(({ start, end, address, title }, n) => {
      const link = WRITERS[form.value](text.slice(start, end), root + address, title);
      return text.slice(links[n - 1]?.end ?? 0, start) + link;
    });
    linked.value = pieces.join("") + text.slice(links.at(-1)?.end ?? 0);
    const unknown = found.filter(({ address }) => !address).map(({ id }) => id);
    const lacking = unknown.length ? ` Not on this site: ${unknown.slice(0, 10).join(", ")}.` : "";
    state.value = text && `${links.length} linked.${lacking}`;
  }

  if (location.protocol !== "file:") base.value = aslSite.root;
  document.getElementById("embed_root").textContent = base.value || base.placeholder;
  post.form.oninput = () => update().catch((error) => (state.value = error.message));
  post.form.onsubmit = (event) => event.preventDefault();
  copy.onclick = async () => (state.value = (await aslSite.copy(linked.value, copy)) ? "Copied." : "Cannot copy.");
}
