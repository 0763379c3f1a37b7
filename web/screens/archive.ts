// The screens about finished games, and the one for the invited, which are fetched together.

export { ChallengeScreen } from "./challenge/challenge";
export { DailyScreen } from "./daily/daily";
export { FileScreen } from "./files/open-record";
export { InvitedHome } from "./home/invited";
export { ProfileScreen } from "./profile/profile";
export { GameScreen } from "./replay/replay";
