// Which step that only the user may take is on show in this frame, if any.
// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it
function sign() {
  const shown = (element) => {
    const { width, height, right, bottom } = element.getBoundingClientRect();
    const isPlaced = width > 8 && height > 8 && right + scrollX > 0 && bottom + scrollY > 0;
    return isPlaced && element.checkVisibility({ visibilityProperty: true });
  };
  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => {
      if (element.shadowRoot) return all(element.shadowRoot);
      return element.tagName === "INPUT" || element.tagName === "IFRAME" ? [element] : [];
    });
  const elements = all(document).filter(shown);
  const frames = elements
    .filter((each) => each.tagName === "IFRAME")
    .map((each) => `${each.src} ${each.title}`);
  const fields = elements
    .filter((each) => each.tagName === "INPUT" && !each.value && !each.disabled)
    .map((each) => {
      const { type, name, id, placeholder, ariaLabel, labels } = each;
      const words = [
        each.getAttribute("autocomplete"),
        name,
        id,
        placeholder,
        ariaLabel,
        labels?.[0]?.textContent,
      ];
      return `type=${type} ${words.join(" ")}`;
    });
  const has = (texts, pattern) => texts.some((text) => pattern.test(text));
  const challenges = frames.filter((frame) => !/size=invisible|checkbox-invisible/.test(frame));
  const widgets = document.querySelectorAll(
    ".cf-turnstile, #challenge-stage, .geetest_holder, .nc_wrapper, .yidun",
  );
  if (has(challenges, /captcha|challenges\.cloudflare\.com|arkoselabs/i)) return "captcha";
  if ([...widgets].some(shown) || has(fields, /captcha|图[形片]验证码/i)) return "captcha";
  if (has(fields, /cc-(number|csc|exp)|card.?(number|no\b)|\bcv[vc]2?\b|卡号|支付密码/i)) return "payment";
  if (has(frames, /js\.stripe\.com.*(card|payment)|braintreegateway|checkoutshopper|card number/i))
    return "payment";
  if (has(fields, /^type=password|one-time-code|\botp\b|verification code|验证码/i)) return "sign-in";
  return has(fields, /\bwebauthn\b/) ? "sign-in" : "";
}
