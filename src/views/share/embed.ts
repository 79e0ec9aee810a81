import './embed.css';
import { fromLink, toLink } from '../../state/formats/link';
import { useView } from '../../state/view';

// A frame has room for its one figure. So whatever leads to another view, such as a click on a user, opens a tab.
useView.subscribe((now, before) => {
  const linkFollowed = () => fromLink(location.hash).state.view === now.view;
  if (!now.embed || !before.embed || now.view === before.view || linkFollowed()) return;
  open(toLink({ ...now, embed: undefined }), '_blank', 'noopener');
  useView.setState(before, true);
});
