export interface OwnProfile {
  /** What the assistant names in `UCP-Agent`. Agreeing on a release changes it, and so does `assistant.presents`. */
  profile: { url: string };
}
