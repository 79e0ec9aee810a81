import { Curve } from '../parts/Curve';
import { lineHeight } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { round, Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';

/** The line under a heading. */
export function Underline({ frame }: { frame: Frame }) {
  const along = `M0 ${round(frame.size * (lineHeight + 0.05))}H${round(frame.width)}`;
  return <Curve frame={frame} along={along} tone="faint" weight={0.8} />;
}

/** The name of a panel's part, with a remark after it. */
export function Heading({ frame, name, remark }: { frame: Frame; name: string; remark: string }) {
  const line = { frame, y: (frame.size * lineHeight) / 2, scale: 0.92 };
  const size = frame.size * line.scale;
  const indent = textWidth(name, size, true) + size * 0.7;
  return (
    <>
      <Text {...line} x={0} bold>
        {name}
      </Text>
      <Text {...line} x={indent} tone="muted">
        {fitText(remark, frame.width - indent, size)}
      </Text>
      <Underline frame={frame} />
    </>
  );
}
