import { urlOf } from "../../platform/address";
import { errorText, t } from "../../text/text";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";

/** After these, the same address may well work the next time. */
const UNREACHABLE = ["offline", "no_answer", "no_socket", "stale_page"];

/** @param id The code of the error that leaves nothing else to show. */
export function Missing({ id = "" }: { id?: string }) {
  const mayPass = UNREACHABLE.includes(id);
  return (
    <Notice title={t(mayPass ? "trouble.title" : "missing.title")}>
      <p>{errorText(id || "not_found")}</p>
      {mayPass && (
        <Button look="primary" onClick={() => location.reload()}>
          {t("trouble.retry")}
        </Button>
      )}
      {/* Home is loaded afresh, in case what is missing is one of this page's own files. */}
      <Button look={mayPass ? "" : "primary"} onClick={() => location.assign(urlOf("/"))}>
        {t("missing.home")}
      </Button>
    </Notice>
  );
}
