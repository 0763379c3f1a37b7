import { host } from "../../host/host";
import { urlOf } from "../../platform/address";
import { errorText, t } from "../../text/text";
import { Button, Notice } from "../../ui";

/** After these, the same address may well work the next time. */
const UNREACHABLE = ["offline", "no_answer", "no_socket", "stale_page"];

/** @param id The code of the error that leaves nothing else to show. */
export function Missing({ id = "" }: { id?: string }) {
  const mayPass = UNREACHABLE.includes(id);
  return (
    <Notice title={t(mayPass ? "trouble.title" : "missing.title")}>
      <p>{errorText(id || "not_found")}</p>
      {mayPass && <Button label={t("trouble.retry")} look="primary" onClick={() => location.reload()} />}
      {/* Home is loaded afresh, in case what is missing is one of this page's own files. */}
      <Button
        label={t(host.canMakeTables ? "missing.home" : "home")}
        look={mayPass ? "" : "primary"}
        onClick={() => location.assign(urlOf("/"))}
      />
    </Notice>
  );
}
