// The box for a table's code. It takes any of the game's links too, since a Home Screen app has no address bar.

/** @import { Link } from "../setup/pasted.js" */
import { ApiError, ask } from "../host/api.js";
import { urlOf } from "../platform/address.js";
import { codeIn, linkIn } from "../setup/pasted.js";
import { t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { field } from "../ui/fields.js";
import { go } from "../ui/router.js";

// Anything longer than a code with spaces in it is shown as plain text, so that more of it fits.
const LONGEST_SHOWN_AS_CODE = 11;
const LONGEST_PASTE = 4000;

export function askForCode() {
  const input = h("input", {
    type: "text",
    class: "code",
    maxlength: LONGEST_PASTE,
    required: true,
    autofocus: true,
    oninput: () => input.classList.toggle("code", input.value.length <= LONGEST_SHOWN_AS_CODE),
  });
  Object.assign(input, { autocomplete: "off", autocapitalize: "characters", spellcheck: false });
  const fault = h("div", { class: "stack", role: "alert" });
  const submit = h("button", { class: "button primary" }, t("code.join"));

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const link = linkIn(input.value);
    const code = codeIn(input.value);
    if (!link && !code) return fill(fault, warning(t("code.neither")));
    fill(fault);
    try {
      const path = link
        ? await checked(link)
        : `/t/${(await ask(`/api/codes/${encodeURIComponent(`${code}`)}`)).id}`;
      if (input.isConnected) go(path);
    } catch (error) {
      fill(fault, warning(explain(error)), link && otherSite(link));
    }
  }
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field(t("code.label"), input, t("code.help")),
    fault,
    submit,
  );
  openDialog(t("code.have"), form);
}

/**
 * A link's path, if this host has what it names. A server has several addresses, so the link's own is no guide.
 * @param {Link} link
 */
async function checked({ path }) {
  const [, kind, id] = path.split(/[/#]/);
  if (kind === "t") await ask(`/api/tables/${id}`);
  if (kind === "c") await ask(`/api/challenges/${id}`);
  if (kind === "players" && !id) throw new ApiError("bad_key");
  return path;
}

/**
 * A way to follow a link that may be another server's.
 * @param {Link} link
 */
function otherSite({ path, site }) {
  if (!site || urlOf(path, site).href === urlOf(path).href) return null;
  const there = urlOf(path, site);
  return h(
    "a",
    { class: "button", href: there, rel: "noreferrer" },
    t("code.elsewhere", { host: there.host }),
  );
}

/** @param {string} text */
function warning(text) {
  return h("p", { class: "warning" }, text);
}
