-- Refuses a code that is no refset, which would otherwise pass for an empty one.
create or replace function _require_refset(release integer, refset text)
returns void
language plpgsql stable parallel safe
set enable_seqscan = off as $$
begin
    if not exists (select from stored_member m where m.release_id = release and m.refset_code = refset) then
        raise no_data_found using message = format(
            '%s has no refset %L, or none of its members.', _release_label(release), left(refset, 100));
    end if;
end
$$;
