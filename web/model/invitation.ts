// An invitation to a table on a friend's device. On the guest's side, its code is that table's id.
//
// The code is the host's public key and then the table's secret. It and the host's name are in hexadecimal
// digits, which outlast any change of case and need no escapes.

const HOST_DIGITS = 64;
const CODE = "[0-9a-f]{96}";
/** An invitation as its link has it, in the fragment. The last hyphen keeps the next word out of the name. */
export const INVITATION = new RegExp(`join-(${CODE})(?:-((?:[0-9a-f]{2})*)(-)?)?`, "i");
/** A guest's path to such a table, with what follows the code in the link. */
export const INVITATION_PATH = new RegExp(`^/t/(${CODE})(?:-([0-9a-f]*)-)?$`);
/** Where an invitation leads that has lost its end. */
export const CUT_INVITATION = "/cut-invitation";

export function isInvitation(tableId: string) {
  return INVITATION_PATH.test(`/t/${tableId}`);
}

export function partsOf(code: string) {
  return { host: code.slice(0, HOST_DIGITS), secret: code.slice(HOST_DIGITS) };
}

export function invitationPath(code: string, hostName: string) {
  const digits = encodeURIComponent(hostName).replace(
    /%(..)|./g,
    (letter, escaped) => escaped ?? letter.charCodeAt(0).toString(16),
  );
  return `/t/${code}-${digits.toLowerCase()}-`;
}

/** Empty if the path has none, or a damaged one. */
export function hostNameIn(path: string) {
  try {
    return decodeURIComponent((INVITATION_PATH.exec(path)?.[2] ?? "").replace(/../g, "%$&"));
  } catch {
    return "";
  }
}
