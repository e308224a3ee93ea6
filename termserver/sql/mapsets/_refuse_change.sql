-- Keeps the decision log append-only for every role, its owner included.
create or replace function termserver_mapsets._refuse_change()
returns trigger
language plpgsql as $$
begin
    raise restrict_violation using message =
        'Decisions cannot be changed or removed. Import a new one to take the place of an old one.';
end
$$;

create or replace trigger append_only
before update or delete or truncate on termserver_mapsets.decision
for each statement execute function termserver_mapsets._refuse_change();

alter table termserver_mapsets.decision enable always trigger append_only;
