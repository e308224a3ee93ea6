-- The abbreviations that termvec writes out: a site's own, then those of the model that they leave in force.
create or replace function abbreviations(terminology text default null)
returns table (abbreviation text, meanings text[], source text)
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
begin
    return query
    with in_force as (
        select distinct on (a.wording) a.*
        from (
            select s.wording, s.abbreviation, s.meanings, 'site' as source
            from site_abbreviation s join stored_release r on r.terminology = s.terminology
            where r.id = release
            union all
            select b.wording, b.abbreviation, b.meanings, 'model'
            from termvec_abbreviation b join stored_model m on m.id = b.model_id and m.is_live
            where b.release_id = release
        ) as a
        order by a.wording, a.source desc
    )
    select a.abbreviation, a.meanings, a.source from in_force a order by a.source desc, a.wording;
end
$$;
