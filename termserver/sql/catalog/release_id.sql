-- The release that NAME or NAME@VERSION stands for. Without either: the setting termserver.terminology,
-- else the only terminology that is loaded, where the demo does not count beside another.
create or replace function release_id(terminology text default null)
returns integer
language plpgsql stable parallel safe as $$
declare
    wanted text := coalesce(release_id.terminology, nullif(current_setting('termserver.terminology', true), ''));
    ids integer[];
    choices text;
begin
    if wanted is null then
        select coalesce(array_agg(r.id) filter (where r.terminology <> 'demo'), array_agg(r.id)) into ids
        from stored_release r
        where r.is_current;
    else
        select array_agg(r.id) into ids
        from stored_release r
        where r.is_current and r.terminology = wanted
           or r.is_listed and r.terminology || '@' || r.version = wanted;
    end if;
    if cardinality(ids) = 1 then
        return ids[1];
    end if;

    select string_agg(r.terminology || case when wanted like '%@%' then '@' || r.version else '' end,
                      ', ' order by r.terminology, r.version)
    into choices
    from stored_release r
    where r.is_current or r.is_listed and wanted like '%@%';
    if choices is null then
        raise no_data_found using message = 'No terminology is loaded. Run `termserver load` first.';
    elsif wanted is null then
        raise invalid_parameter_value using message = format(
            'Several terminologies are loaded: %s. Choose one with -t, or the argument `terminology`.', choices);
    end if;
    raise no_data_found using message = format('%L is not loaded. The choices are: %s.', wanted, choices);
end
$$;
