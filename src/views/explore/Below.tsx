import './below.css';
import type { ComponentProps } from 'react';
import type { UserPortfolios } from '../../core/policies/userCase';
import { FourCases } from './FourCases';
import { GenreMix } from './GenreMix';
import { HeldOut } from './HeldOut';
import { History } from './History';
import { Missed } from './Missed';
import { Remarks } from './Remarks';
import { Strips } from './Strips';

interface UserProps {
  user: number;
  userPortfolios: UserPortfolios;
}

/** What lies below the plot. */
export function MoreFigures({ user, userPortfolios, ...strips }: UserProps & ComponentProps<typeof Strips>) {
  return (
    <>
      <Strips {...strips} />
      <FourCases />
      <GenreMix user={user} userPortfolios={userPortfolios} />
    </>
  );
}

/** What lies below the lists. */
export function MoreFindings({ user, userPortfolios }: UserProps) {
  return (
    <>
      <HeldOut user={user} userPortfolios={userPortfolios} />
      <Missed key={user} user={user} userPortfolios={userPortfolios} />
      <History user={user} />
      <Remarks userPortfolios={userPortfolios} />
    </>
  );
}
